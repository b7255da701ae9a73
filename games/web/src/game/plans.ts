// Moves that I chose before their turn came.

import type { Api, Game, Tower } from "../api/types.ts";
import { HOUR } from "../ui/time.js";
import { movableTurtles, move } from "./track.js";
import { isMyTurn, isOver, ownSeat } from "./view.ts";

const MAX_MOVES = 3;
// One sooner than the API's default, which loses many more races for few days saved.
export const STOP_AT_SPACE = 6;

/** As much of a game as choosing a move needs. */
export interface Position extends Pick<Game, "towers" | "turn"> {
  options: Pick<Game["options"], "start_towers">;
  you: (Pick<Api["OwnSeat"], "hand"> & Partial<Pick<Api["OwnSeat"], "plan">>) | null;
}

export const plannedMoves = (game?: Position): Api["Move"][] => game?.you?.plan?.moves ?? [];

/** Whether I may have long to wait. Bots answer at once. */
export const isWaiting = (game: Game): boolean =>
  !isOver(game) &&
  !isMyTurn(game) &&
  ownSeat(game)?.state === "playing" &&
  game.options.turn_seconds >= HOUR &&
  game.seats.filter((seat) => !seat.bot && seat.state === "playing").length > 1;

export const isNearFinish = ({ towers, you }: Game): boolean =>
  towers.some(({ space }) => space >= (you?.plan?.stop_at_space ?? STOP_AT_SPACE));

export const isPlanFull = (game: Game): boolean => plannedMoves(game).length === MAX_MOVES;

/** For each planned move, its card's place in the hand. Of like cards, `preferred` is taken first. */
export function plannedCards(game: Position | undefined, preferred: number[]): number[] {
  const hand = game?.you?.hand ?? [];
  const taken: number[] = [];
  for (const { card } of plannedMoves(game)) {
    const isFree = (index: number) => hand[index] === card && !taken.includes(index);
    taken.push([...preferred, ...hand.keys()].find(isFree) ?? -1);
  }
  return taken;
}

/** The board after the first `count` planned moves, if nobody else moved. */
export function towersAfterPlan(game: Position, count: number): Tower[] {
  let { towers } = game;
  for (const { card, turtle } of plannedMoves(game).slice(0, count)) {
    if (!movableTurtles(towers, card).includes(turtle)) continue;
    towers = move(towers, card, turtle, game.options.start_towers).towers;
  }
  return towers;
}
