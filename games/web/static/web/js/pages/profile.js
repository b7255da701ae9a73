import { api } from "../api.js";
import { turtlePicture } from "../art/turtle.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { badge, hint } from "../ui/controls.js";
import { date } from "../ui/time.js";

export async function profilePage({ id }) {
  const player = await api.get(`/players/${id}`);
  const figures = ["games", "wins", "losses", "leaves"].map((name) =>
    html("div", html("dt", t(`profile.figure.${name}`)), html("dd", player[name])),
  );
  return html(
    "section.panel.medium.message",
    turtlePicture("green"),
    html("h1", player.username),
    hint(t("profile.joined", { date: date(player.joined_at) })),
    player.vacation_until &&
      html("p", badge(t("seat.vacation", { date: date(player.vacation_until) }))),
    html("dl.figures", figures),
  );
}
