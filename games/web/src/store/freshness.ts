// When each route's answer is fetched again. A route that is not listed is polled, so a new screen
// is fresh from the start.

import { session } from "../account/session.js";
import type { Game, Input, Message, Output, ReadRoute } from "../api/types.ts";
import { isAtTable, isOver, wasDealt } from "../game/view.ts";

export interface Freshness<R> {
  on(message: Message, input: Input<R>, data?: Output<R>): boolean;
  /** In seconds. It is left out where the stream reports every change. */
  poll?(input: Input<R>, data?: Output<R>): number | false;
}

const isEntry = ({ id }: Message) => id !== null;
const isOwnChange = ({ type }: Message) => type === "account_changed";
const isNews = (message: Message) => isEntry(message) || isOwnChange(message);
const isChat = ({ type }: Message) => type === "message" || type === "chat_changed";

/** Entries count too: with Redis down they still arrive, and some game_changed messages do not. */
const isGameChange = (message: Message) => Boolean(message.data.game) && !isChat(message);

const isAbout = (message: Message, { game_id }: { game_id: string }) =>
  message.data.game === game_id;

const polled = (seconds: number) => ({ on: isNews, poll: () => seconds });

const TOURNAMENT = {
  on: (message: Message, { tournament_id }: { tournament_id: string }) =>
    message.data.tournament === tournament_id || isOwnChange(message),
  poll: () => 60, // for what its stream does not report, such as the viewer's own role
};

/** The inbox stream says nothing of other people's tables. A race has a stream of its own. */
function pollTable(game?: Game): number | false {
  if (!game || isAtTable(game) || isOver(game)) return false;
  return wasDealt(game) ? 60 : 5;
}

const FRESHNESS: { [R in ReadRoute]?: Freshness<R> } = {
  "GET /me": { on: (message) => isNews(message) && !message.data.game },
  "GET /me/inbox": { on: (message) => isEntry(message) || message.type === "inbox_read" },
  "GET /me/unread-chats": { on: isChat },
  "GET /me/ladder": { on: isGameChange },
  "GET /me/follows": { on: isOwnChange },
  "GET /me/blocks": { on: isOwnChange },
  "GET /me/opponents": { on: isNews },
  "GET /games": {
    on(message, { my_turn }, list) {
      if (!my_turn || !list) return isGameChange(message);
      const isListed = list.results.some(({ id }) => id === message.data.game);
      return message.type === (isListed ? "game_changed" : "your_turn");
    },
    poll: ({ mine, open, my_turn }) => !(mine || open || my_turn) && 10,
  },
  "GET /games/{game_id}": {
    // The entry about a rematch names the new table.
    on: (message, input) =>
      (isAbout(message, input) && !isChat(message)) || message.type === "rematch_offered",
    poll: (_, game) => pollTable(game),
  },
  "GET /games/{game_id}/messages": {
    // Who may type depends on who is seated, and on whom the player follows.
    on: (message, input) =>
      isAbout(message, input)
        ? message.type !== "your_turn" && !message.data.last_event
        : isNews(message) && !message.data.game,
  },
  "GET /games/{game_id}/notes": {
    on: (message, input) => isOwnChange(message) || (isAbout(message, input) && isEntry(message)),
  },
  "GET /games/{game_id}/review": {
    on: () => false,
    poll: (_, review) => (review ? !("turns" in review) && 1 : 30),
  },
  "GET /series/{series_id}": {
    on: (message, _, series) => series?.games.some((id) => id === message.data.game) ?? true,
    poll(_, series) {
      const isMine = series?.standings.some(({ player }) => player === session()?.username);
      return !isMine && ["waiting", "active"].includes(series?.status ?? "") && 5;
    },
  },
  "GET /clubs/{club_id}": polled(10),
  "GET /clubs/{club_id}/members": polled(10),
  "GET /clubs/{club_id}/pupils": polled(10),
  "GET /tournaments": {
    on: (message) => Boolean(message.data.tournament) || isOwnChange(message),
    poll: ({ mine }, list) =>
      (!mine || Boolean(list?.results.some((each) => !each.ended_at))) && 15,
  },
  "GET /tournaments/{tournament_id}": TOURNAMENT,
  "GET /tournaments/{tournament_id}/qr-code": TOURNAMENT,
  "GET /tournaments/{tournament_id}/rounds/{number}": TOURNAMENT,
  "GET /webhooks/{webhook_id}/deliveries": {
    on: isOwnChange,
    poll: (_, log) => (log?.results.some((each) => each.notice === "ping" && each.due_at) ? 1 : 10),
  },
};

export const freshnessOf = <R extends ReadRoute>(route: R): Freshness<R> =>
  (FRESHNESS[route] as Freshness<R> | undefined) ?? polled(30);
