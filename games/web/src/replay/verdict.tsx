// The coach's word on one turn, and trying that turn again.

import { useEffect, useRef, useState } from "preact/hooks";

import { useSeatLogin } from "../account/logins.ts";
import { request } from "../api/requests.ts";
import type { Api, Game, Tower } from "../api/types.ts";
import { sentences, t } from "../app/i18n.ts";
import { move } from "../game/track.js";
import { describeMove } from "../game/words.ts";
import { TrialHand } from "../table/cards.tsx";
import { useChoice } from "../table/choice.ts";
import { useRewording } from "../table/rewording.ts";
import { Button } from "../ui/buttons.tsx";
import { Actions, Badge, Hint, Panel } from "../ui/parts.tsx";
import { inPoints, useReview } from "./review.tsx";

export function useReviewedTurn(game: Game, turn: number) {
  const review = useReview(game);
  return review && "turns" in review ? review.turns.find((each) => each.turn === turn) : undefined;
}

export function Verdict(props: Pick<Api["ReviewedTurn"], "played" | "suggested" | "judgement">) {
  const { played, suggested, judgement } = props;
  if (!suggested) return null;
  if (played?.card === suggested.card && played.turtle === suggested.turtle)
    return <p>{t("review.agrees")}</p>;
  const suggestion = t("review.suggests", { move: describeMove(suggested) });
  if (!judgement || (!played && !judgement.reason)) return <p>{suggestion}</p>;
  if (judgement.verdict === "as_good") return <p>{sentences(suggestion, t("coach.as_good"))}</p>;
  const cost = {
    count: Math.max(1, inPoints(judgement.cost)),
    margin: Math.ceil(100 * judgement.margin),
  };
  return (
    <div class="verdict">
      <p>
        <Badge tone={judgement.verdict === "mistake" ? "warning" : "new"}>
          {t(`coach.${judgement.verdict}`)}
        </Badge>{" "}
        {suggestion}
      </p>
      <p>{judgement.reason}</p>
      {judgement.cost > judgement.margin && <Hint>{t("coach.cost", cost)}</Hint>}
    </div>
  );
}

/** `towers` are those before the turn. It gives the board to show while the player tries again. */
export function useRetry(game: Game, reviewed: Api["ReviewedTurn"] | undefined, towers: Tower[]) {
  const login = useSeatLogin();
  const [state, setState] = useState<{ turn: number; result?: Api["RetriedTurn"] }>();
  const { hand, turn = 0 } = reviewed ?? {};
  const isOpen = Boolean(hand) && state?.turn === turn;
  const position = { towers, turn, options: game.options, you: hand ? { hand } : null };
  const choice = useChoice(position, true);
  const tried = isOpen && !choice.card ? state?.result : undefined;
  const motion =
    tried && move(towers, tried.played.card, tried.played.turtle, game.options.start_towers);
  const cards = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isOpen) return;
    scrollTo(0, 0); // on a phone, the button was far below the board
    cards.current?.querySelector("button")?.focus({ preventScroll: true });
  }, [isOpen]);
  useRewording(tried && (() => attempt(tried.played)));

  async function attempt(chosen: Api["Move"]) {
    const input = { game_id: game.id, turn, ...chosen };
    const result = await request("POST /games/{game_id}/review/attempts", input, { login });
    setState((latest) => (latest?.turn === turn ? { turn, result } : latest));
  }
  return {
    board: isOpen && { towers, ...choice.board, ...(motion && { preview: motion }) },
    button: hand && !isOpen && reviewed?.judgement?.reason && (
      <Actions>
        <Button onPress={() => setState({ turn })}>{t("coach.retry")}</Button>
      </Actions>
    ),
    panel: isOpen && (
      <Panel class="hand" title={t("coach.retrying", { turn })}>
        <TrialHand game={position} choice={choice} element={cards} onPlay={attempt} />
        <div role="status" class="retried">
          {tried && <Verdict {...tried} />}
        </div>
        <Actions>
          <Button onPress={() => setState(undefined)}>{t("coach.stop_retrying")}</Button>
        </Actions>
      </Panel>
    ),
  };
}
