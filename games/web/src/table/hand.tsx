// My cards: picking one, seeing what it would do, and playing it.

import { useEffect, useRef, useState } from "preact/hooks";

import { useSeatLogin } from "../account/logins.ts";
import { Problem, request } from "../api/requests.ts";
import type { Api, Game } from "../api/types.ts";
import { capitalised, sentences, t } from "../app/i18n.ts";
import { Token } from "../art/turtle.tsx";
import { sendMove } from "../game/moves.ts";
import { isNearFinish, isPlanFull, isWaiting, plannedMoves } from "../game/plans.ts";
import { isMyTurn, isOver } from "../game/view.ts";
import { colourName, describeMotion, whyUnplayable } from "../game/words.ts";
import { change } from "../store/change.ts";
import { Button } from "../ui/buttons.tsx";
import { Cards } from "./cards.tsx";
import type { Choice } from "./choice.ts";
import { usePlanning } from "./plan.tsx";
import { useRewording } from "./rewording.ts";

interface Props {
  game: Game;
  you: Api["OwnSeat"];
  choice: Choice;
  takesFocus?: boolean;
  /** Given the move while it is on its way. Only a table on one device has it. */
  onPlay?: (sending: Promise<unknown>) => void;
}

export function Hand({ game, you, choice, takesFocus, onPlay }: Props) {
  const login = useSeatLogin();
  const [sentFor, setSentFor] = useState<number | null>(null); // the turn whose move is on its way
  const isSending = sentFor === game.turn;
  const [cards, bottom] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const { card, turtle, index: picked, planned, rank } = choice;
  const [setPlan, waits] = [usePlanning(game), isWaiting(game) && !onPlay];
  const { preview } = choice.board;
  const { state } = game.seats[you.seat];
  const game_id = game.id;
  useEffect(() => {
    if (picked !== undefined) bottom.current?.scrollIntoView({ block: "nearest" });
  }, [bottom, picked]);

  useEffect(
    () => void (takesFocus && cards.current?.querySelector("button")?.focus()),
    [cards, takesFocus],
  );

  async function play() {
    if (!card || !login) return;
    // The focused button is about to be removed.
    cards.current
      ?.querySelector<HTMLElement>("[aria-pressed=true]")
      ?.focus({ preventScroll: true });
    setSentFor(game.turn);
    const sending = sendMove(game_id, { turn: game.turn, card, turtle }, login);
    onPlay?.(sending);
    try {
      await sending;
      choice.clear();
    } catch (error) {
      // After other failures it can be sent again.
      if (error instanceof Problem && error.status === 409) choice.clear();
      throw error;
    } finally {
      setSentFor(null);
    }
  }

  function advice(): string {
    if (state !== "playing") return isOver(game) ? "" : t(`hand.${state}`);
    if (!choice.isUpToDate) return "";
    if (isSending) return t("hand.sending");
    if (rank >= 0) return t("plan.is_planned", { number: rank + 1 });
    if (preview && planned.length) return t("plan.after", { motion: describeMotion(preview) });
    if (preview) return choice.reason || capitalised(describeMotion(preview));
    if (card) return whyUnplayable(card);
    const count = you.planned_turns.length;
    return sentences(
      count && t("plan.has_played", { count }),
      you.plan_stopped && t(`plan.stopped.${you.plan_stopped}`),
      invitation(),
    );
  }

  function invitation(): string {
    if (isMyTurn(game)) return t("hand.pick");
    if (!waits) return t("hand.wait");
    if (isPlanFull(game)) return t("plan.full");
    if (isNearFinish(game)) return t("plan.too_late");
    return planned.length ? t("plan.invite_more") : t("plan.invite");
  }

  async function togglePlanned() {
    if (!card || picked === undefined) return;
    const moves = plannedMoves(game);
    choice.notePlanned(rank < 0 ? [...planned, picked] : planned.toSpliced(rank, 1));
    await setPlan(rank < 0 && turtle ? [...moves, { card, turtle }] : moves.toSpliced(rank, 1));
    cards.current?.querySelectorAll("button")[picked].focus({ preventScroll: true });
    choice.clear();
  }

  const reclaim = () => change("POST /games/{game_id}/reclaim", { game_id }, { login });
  const askForHint = () =>
    request("GET /games/{game_id}/hint", { game_id }, { login }).then(choice.follow);
  useRewording(choice.reason ? askForHint : undefined);
  const mayAct = isMyTurn(game) && choice.isUpToDate && !isSending;
  const mayPlan = waits && preview && !isSending && !isPlanFull(game) && !isNearFinish(game);
  return (
    <section class="panel hand">
      <div class="hand-top">
        <h2>{t("hand.title")}</h2>
        <OwnTurtle turtle={you.turtle} isOpen={game.options.open_turtles} />
      </div>
      <Cards game={game} choice={choice} element={cards} isLocked={isSending} />
      <div ref={bottom} class="hand-bottom">
        <p class="advice" role="status">
          {advice()}
        </p>
        <div class="hand-action">
          {state === "away" && !isOver(game) && (
            <Button kind="primary" onPress={reclaim}>
              {t("hand.reclaim")}
            </Button>
          )}
          {(mayPlan || rank >= 0) && (
            <Button onPress={togglePlanned}>{rank < 0 ? t("plan.add") : t("plan.remove")}</Button>
          )}
          {mayAct && (preview || game.allows_hints) && (
            // One button for both, so that a second tap on Hint cannot play the card.
            <Button kind={preview ? "primary" : "quiet"} onPress={preview ? play : askForHint}>
              {preview ? t("hand.play") : t("coach.ask")}
            </Button>
          )}
        </div>
      </div>
    </section>
  );
}

/** A secret one is hidden until it is pressed, because others may see the screen. */
function OwnTurtle({ turtle, isOpen }: { turtle: Api["OwnSeat"]["turtle"]; isOpen: boolean }) {
  const [isTurned, setTurned] = useState(false);
  const shown = isOpen || isTurned ? turtle : null;
  const face = (
    <>
      {shown ? t("secret.mine", { colour: colourName(shown) }) : t("secret.show")}
      <Token colour={shown} />
    </>
  );
  if (isOpen) return <p class="secret">{face}</p>;
  return (
    <button class="secret" aria-expanded={isTurned} onClick={() => setTurned(!isTurned)}>
      {face}
    </button>
  );
}
