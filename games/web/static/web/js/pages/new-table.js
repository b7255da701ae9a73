import { postOnce } from "../connection.js";
import { html } from "../dom.js";
import { BOT_LEVELS, SEAT_COUNTS } from "../game/facts.js";
import { COLOURS } from "../game/track.js";
import { t } from "../i18n.js";
import { go } from "../navigation.js";
import { checkbox, field, form, radios, select } from "../ui/forms.js";
import { DAY, duration, HOUR, MINUTE } from "../ui/time.js";
import { turtleToOwn } from "../ui/turtle-choice.js";

const TURN_TIMES = [
  30,
  MINUTE,
  5 * MINUTE,
  HOUR,
  12 * HOUR,
  DAY,
  2 * DAY,
  3 * DAY,
  7 * DAY,
  14 * DAY,
];
const BANK_TIMES = [MINUTE, 5 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY, 30 * DAY];

export function newTablePage({ signal }) {
  const rivals = SEAT_COUNTS.map(rivalField);
  const turtle = turtleToOwn(COLOURS);
  const onSubmit = async (data) =>
    go(`/games/${(await postOnce(signal, "/games", optionsOf(data))).id}`);
  const element = form(
    { submit: t("new.submit"), onSubmit },
    radios(
      "seats",
      t("new.seats"),
      SEAT_COUNTS.map((count) => [count, count]),
      2,
    ),
    html("div.columns", rivals),
    choice("visibility", ["public", "private"]),
    html(
      "div.columns",
      select("turn_seconds", t("new.turn_seconds"), times(TURN_TIMES), { chosen: DAY }),
      field("series_length", t("new.series_length"), {
        type: "number",
        min: 1,
        max: 15,
        value: 1,
        hint: t("new.series_hint"),
      }),
    ),
    checkbox("open_turtles", t("new.open_turtles")),
    turtle,
    html(
      "details",
      html("summary", t("new.more")),
      html(
        "div.form",
        select(
          "bank_seconds",
          t("new.bank_seconds"),
          [[0, t("new.no_bank")], ...times(BANK_TIMES)],
          { hint: t("new.bank_hint") },
        ),
        choice("on_timeout", ["skip", "bot"]),
        choice("first_player", ["youngest", "random"]),
        choice("start_towers", ["keep", "split"]),
      ),
    ),
  );

  function showWhatApplies() {
    const data = new FormData(element);
    rivals.forEach((rival, index) => (rival.hidden = index + 1 >= Number(data.get("seats"))));
    turtle.hidden = !data.has("open_turtles");
  }
  element.addEventListener("change", showWhatApplies);
  showWhatApplies();
  return html("div.stack.medium", html("h1", t("new.title")), html("section.panel", element));
}

const times = (all) => all.map((seconds) => [seconds, duration(seconds)]);

function choice(name, values) {
  const options = values.map((value) => [value, t(`new.choice.${name}.${value}`)]);
  return radios(name, t(`new.choice.${name}`), options, values[0]);
}

function rivalField(number) {
  const bots = BOT_LEVELS.map((level) => [level, t(`bot.${level}`)]);
  return select("rival", t("new.seat", { number }), [["", t("new.person")], ...bots]);
}

function optionsOf(data) {
  const seats = Number(data.get("seats"));
  const openTurtles = data.has("open_turtles");
  return {
    seats,
    bots: data
      .getAll("rival")
      .slice(0, seats - 1)
      .filter(Boolean),
    visibility: data.get("visibility"),
    turn_seconds: Number(data.get("turn_seconds")),
    bank_seconds: Number(data.get("bank_seconds")),
    series_length: Number(data.get("series_length")),
    on_timeout: data.get("on_timeout"),
    first_player: data.get("first_player"),
    start_towers: data.get("start_towers"),
    open_turtles: openTurtles,
    turtle: (openTurtles && data.get("turtle")) || null,
  };
}
