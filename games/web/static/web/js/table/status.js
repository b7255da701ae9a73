// Whose turn it is, how long they have, and where else the player is awaited.

import { getPage } from "../api.js";
import { persist, poll } from "../connection.js";
import { fill, html } from "../dom.js";
import { isMyTurn, isOver } from "../game/facts.js";
import { describeOutcome, seatName } from "../game/words.js";
import { t } from "../i18n.js";
import { session } from "../session.js";
import { badge, linkButton } from "../ui/controls.js";
import { setTitle } from "../ui/frame.js";
import { report } from "../ui/notices.js";
import { countdown } from "../ui/time.js";

const NEXT_GAME_POLL_MS = 30_000;

export class StatusBar {
  #heading = html("h1");
  #details = html("div.status-details");
  #nextGame = html("div.next-game");
  element = html(
    "div.status",
    html("div.status-text", this.#heading, this.#details),
    this.#nextGame,
  );

  constructor(gameId, signal) {
    if (!session()) return;
    const refresh = () => this.#offerGameOtherThan(gameId);
    persist(signal, refresh)
      .then(() => poll(signal, NEXT_GAME_POLL_MS, refresh))
      .catch(report);
  }

  draw({ game, moving, settled }) {
    const seat = game.seats[moving ? moving.seat : game.current_seat];
    const myTurn = settled && isMyTurn(game);
    let title = seat ? t("status.turn_of", { name: seatName(seat, game.seats) }) : "";
    if (myTurn) title = t("status.your_turn");
    if (!moving && isOver(game)) title = game.result ? describeOutcome(game) : t("status.aborted");

    fill(this.#heading, title);
    setTitle(title);
    this.element.classList.toggle("my-turn", myTurn);
    fill(
      this.#details,
      settled && game.deadline && !seat.bot && countdown(game.deadline),
      !game.you && badge(t("status.watching")),
    );
  }

  async #offerGameOtherThan(gameId) {
    const { results } = await getPage("/games?my_turn=true&limit=2");
    const next = results.find((game) => game.id !== gameId);
    fill(this.#nextGame, next && linkButton(t("games.next"), `/games/${next.id}`));
  }
}
