// What has happened, newest first.

import { cardFace } from "../art/card.js";
import { fill, html } from "../dom.js";
import { isOver } from "../game/facts.js";
import { describeCard, describeStep } from "../game/words.js";
import { t } from "../i18n.js";
import { button } from "../ui/controls.js";
import { dateAndTime } from "../ui/time.js";

/** The `seq` of the viewer's last move that no bot made for them, or 0. */
export function lastOwnMove(game, steps) {
  const isOwn = (step) =>
    step.motion && step.seat === game.you?.seat && !step.stand_in && !step.timed_out;
  return steps.findLast(isOwn)?.seq ?? 0;
}

export class LogPanel {
  #news = html("div.news");
  #earlier = html("ol.entries");
  #onReplay;
  element = html(
    "section.panel.log",
    html("h2", { id: "log-title" }, t("log.title")),
    html(
      "div.log-scroll",
      { tabindex: 0, role: "group", "aria-labelledby": "log-title" },
      this.#news,
      this.#earlier,
    ),
  );

  constructor(onReplay) {
    this.#onReplay = onReplay;
  }

  draw({ game, steps }) {
    const seen = (!isOver(game) && lastOwnMove(game, steps)) || steps.length;
    const entries = (some) => some.toReversed().map((step) => entry(step, game));
    const news = steps.slice(seen);
    fill(
      this.#news,
      news.length > 0 && [
        html(
          "div.news-top",
          html("h3", t("log.news")),
          button(t("log.replay"), this.#onReplay, "small"),
        ),
        html("ol.entries", entries(news)),
      ],
    );
    fill(this.#earlier, entries(steps.slice(0, seen)));
  }
}

export function entry(step, game) {
  return html(
    "li.entry",
    { title: dateAndTime(step.at) },
    step.card && cardFace(step.card, describeCard(step.card)),
    html("span", describeStep(step, game)),
  );
}
