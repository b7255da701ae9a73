import { getAll } from "../api.js";
import { towerPicture } from "../art/turtle.js";
import { follow, postOnce } from "../connection.js";
import { fill, html } from "../dom.js";
import { isMyTurn } from "../game/facts.js";
import { t } from "../i18n.js";
import { go } from "../navigation.js";
import { session } from "../session.js";
import { actions, button, linkButton, pagedList } from "../ui/controls.js";
import { gameTile } from "../ui/game-tile.js";
import { report } from "../ui/notices.js";

const QUICK_GAME = { seats: 3, bots: ["easy", "medium"], visibility: "private" };
const LONGEST_UNREFRESHED_MS = 30_000; // invitations and waiting tables send no events

export async function myGamesPage({ signal }) {
  const nextGame = html("span.next-game");
  const lists = html("div.stack");
  const past = html("div.stack");
  let refreshedAt;

  async function refresh() {
    const filters = ["mine=true&status=active", "mine=true&status=waiting", "invited=true"];
    const [active, waiting, invited] = await Promise.all(
      filters.map((each) => getAll(`/games?${each}`)),
    );
    refreshedAt = Date.now();
    active.sort((one, other) => Date.parse(one.deadline) - Date.parse(other.deadline));
    const mine = active.filter(isMyTurn);
    fill(
      nextGame,
      mine.length > 0 && linkButton(t("games.next"), `/games/${mine[0].id}`, "primary"),
    );
    fill(
      lists,
      group(t("games.my_turn", { count: mine.length }), mine),
      group(t("games.invitations"), invited),
      group(
        t("games.their_turn"),
        active.filter((game) => !isMyTurn(game)),
      ),
      group(t("games.waiting"), waiting),
    );
  }

  async function onEvents(events) {
    if (events.length || Date.now() - refreshedAt > LONGEST_UNREFRESHED_MS) await refresh();
    if (events.some(({ type }) => type === "finished" || type === "aborted")) await showPast(past);
  }

  await Promise.all([refresh(), showPast(past)]);
  follow(signal, { path: () => "/me/stream", onOpen: refresh, onEvents }).catch(report);
  return html("div.stack", greeting(nextGame, signal), lists, past);
}

function greeting(nextGame, signal) {
  const playBots = async () => go(`/games/${(await postOnce(signal, "/games", QUICK_GAME)).id}`);
  return html(
    "section.panel.greeting",
    towerPicture(["blue", "yellow", "red"]),
    html(
      "div.stack",
      html("h1", t("games.hello", { name: session().username })),
      actions(
        nextGame,
        button(t("games.play_bots"), playBots, "primary"),
        linkButton(t("new.title"), "/new"),
      ),
    ),
  );
}

function group(title, games) {
  return (
    games.length > 0 && html("section", html("h2", title), html("ul.tiles", games.map(gameTile)))
  );
}

async function showPast(container) {
  const sections = ["finished", "aborted"].map(async (status) => {
    const list = await pagedList(`/games?mine=true&status=${status}&limit=6`, gameTile, {
      look: "tiles",
    });
    return list && html("section", html("h2", t(`games.past.${status}`)), list);
  });
  container.replaceChildren(...(await Promise.all(sections)).filter(Boolean));
}
