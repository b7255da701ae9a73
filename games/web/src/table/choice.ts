// The card and the turtle that the player has picked, which the hand and the board both show.

import { useState } from "preact/hooks";

import type { Api, Colour } from "../api/types.ts";
import { plannedCards, plannedMoves, type Position, towersAfterPlan } from "../game/plans.ts";
import { movableTurtles, move } from "../game/track.js";

interface Picked {
  /** The hand that it was picked from. With another hand, nothing is picked. */
  hand: string;
  index: number;
  turtle?: Colour;
  hint?: Api["Hint"];
}

export type Choice = ReturnType<typeof useChoice>;

export function useChoice(game: Position | undefined, isUpToDate: boolean) {
  const [state, setState] = useState<Picked | null>(null);
  const [tapped, setTapped] = useState<number[]>([]); // the cards that were put in the plan here
  const cards = game?.you?.hand ?? [];
  const hand = String(cards);
  const picked = state?.hand === hand ? state : null;
  const card = picked ? cards[picked.index] : undefined;

  // A card is shown on the board as the planned moves before it would leave it.
  const planned = plannedCards(game, tapped);
  const rank = picked ? planned.indexOf(picked.index) : -1;
  const towers = game ? towersAfterPlan(game, rank < 0 ? planned.length : rank) : [];
  const movable = card && isUpToDate ? movableTurtles(towers, card) : [];
  const turtles = movable.filter((each) => rank < 0 || each === plannedMoves(game)[rank].turtle);

  const turtle = turtles.find((each) => each === picked?.turtle) ?? turtles.at(0);
  const motion = game && card && turtle && move(towers, card, turtle, game.options.start_towers);
  const choose = (chosen: Colour) => setState(picked && { ...picked, turtle: chosen });
  const choices = turtles.length > 1 ? turtles : [];
  const hint = picked?.hint;
  return {
    index: picked?.index,
    card,
    turtle,
    isUpToDate,
    planned,
    /** The picked card's place in the plan, or -1. */
    rank,
    /** The hint's reason, while its move is the one picked. */
    reason: hint && hint.turn === game?.turn && hint.move.turtle === turtle ? hint.reason : "",
    board: { preview: motion, choices, onChoose: choose, ...(motion && { towers }) },
    pick: (index: number) => setState(index === picked?.index ? null : { hand, index, turtle }),
    follow: (given: Api["Hint"]) =>
      setState({
        hand,
        index: cards.indexOf(given.move.card),
        turtle: given.move.turtle,
        hint: given,
      }),
    notePlanned: setTapped,
    /** It leaves alone a card that has been picked since. */
    clear: () => setState((latest) => (latest === state ? null : latest)),
  };
}
