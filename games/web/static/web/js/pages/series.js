import { api } from "../api.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { placeRow } from "../table/result.js";
import { actions, linkButton, panel } from "../ui/controls.js";

export async function seriesPage({ id }) {
  const { status, length, games, standings } = await api.get(`/series/${id}`);
  const races = games.map((game, index) => {
    const isRunning = status === "active" && index === games.length - 1;
    return linkButton(
      t("series.race", { number: index + 1 }),
      `/games/${game}`,
      isRunning ? "primary" : "quiet",
    );
  });
  return html(
    "div.stack.medium",
    html("h1", t("option.series", { count: length })),
    html("p", t(`series.status.${status}`, { number: games.length, length })),
    status !== "waiting" &&
      panel(
        t("series.standings"),
        html(
          "ol.places",
          standings.map((each) => placeRow(each, standings)),
        ),
      ),
    panel(t("series.races"), actions(races)),
  );
}
