// Stepping through a game that is over.

import { useState } from "preact/hooks";

import { SeatLogin } from "../account/logins.ts";
import type { Api } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { MessagePage, MissingPage } from "../app/messages.tsx";
import { type PageProps, useQueryParameter } from "../app/navigation.ts";
import { Title } from "../app/title.tsx";
import { Board } from "../art/board.tsx";
import { whyWon } from "../game/reasons.ts";
import { readOwnTable, type Table } from "../game/table.ts";
import { groupByTurn, type Step } from "../game/track.js";
import { isOver, wasDealt } from "../game/view.ts";
import { Entry } from "../table/log.tsx";
import { Button, LinkButton } from "../ui/buttons.tsx";
import { Panel } from "../ui/parts.tsx";
import { Review } from "./review.tsx";
import { useRetry, useReviewedTurn, Verdict } from "./verdict.tsx";

const BackButton = ({ id }: { id: string }) => (
  <LinkButton href={`/games/${id}`}>{t("replay.back")}</LinkButton>
);

export function ReplayPage({ id }: PageProps) {
  const table = readOwnTable(id);
  if (!table) return table === null && <MissingPage kind="game" />;
  return isOver(table.game) && wasDealt(table.game) ? (
    <SeatLogin.Provider value={table.login}>
      <Replay {...table} />
    </SeatLogin.Provider>
  ) : (
    <MessagePage title={t("replay.title")} text={t("replay.not_over")}>
      <BackButton id={id} />
    </MessagePage>
  );
}

function Replay({ game, steps }: Table) {
  const turns = groupByTurn(steps); // the deal is turn 0
  const last = turns.length - 1;
  const clamp = (number: number) => Math.min(Math.max(Math.trunc(number) || 0, 0), last);
  const position = useQueryParameter("turn");
  const turn = clamp(Number(position.value));
  const [isStep, setIsStep] = useState(false);
  function seek(to: number) {
    setIsStep(to === turn + 1);
    position.set(String(clamp(to) || ""));
  }
  const [{ motion, towers }] = turns[turn];
  const hop =
    isStep && motion ? { id: turn, motion, before: turns[turn - 1][0].towers } : undefined;
  const reviewed = useReviewedTurn(game, turn);
  const retry = useRetry(game, reviewed, turns[Math.max(turn - 1, 0)][0].towers);
  return (
    <div class="table">
      <div class="table-top">
        <div class="status">
          <Title>{t("replay.title")}</Title>
          <div class="next-game">
            <BackButton id={game.id} />
          </div>
        </div>
      </div>
      <div class="garden">
        <Board {...(retry.board || { towers, hop })} />
      </div>
      <div class="side">
        {retry.panel}
        <Panel class="replay" title={t("replay.position", { turn, last })}>
          <div class="stepper">
            <Button onPress={() => seek(turn - 1)}>{t("replay.previous")}</Button>
            <input
              type="range"
              min={0}
              max={last}
              value={turn}
              aria-label={t("replay.turn")}
              onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
            />
            <Button kind="primary" onPress={() => seek(turn + 1)}>
              {t("replay.next")}
            </Button>
          </div>
          <ul class="entries" aria-live="polite">
            {turns[turn].map((step) => (
              <Entry key={step.seq} step={step} />
            ))}
            {turn === last && game.result && <li class="entry">{whyWon(game)}</li>}
          </ul>
          {reviewed && !retry.panel && <Verdict {...reviewed} />}
          {retry.button}
        </Panel>
        <Review
          game={game}
          turn={turn}
          states={statesAfter(turns.slice(0, turn + 1).flat())}
          onSeek={seek}
        />
      </div>
    </div>
  );
}

/** Each seat's state after these steps, which begin with the deal. */
function statesAfter(steps: Step[]): Api["SeatState"][] {
  let states: Api["SeatState"][] = [];
  for (const step of steps) {
    if (step.type === "started") states = step.entrants.map(({ state }) => state);
    if (step.type === "away" || step.type === "resigned") states[step.seat] = step.type;
    if (step.type === "reclaimed") states[step.seat] = "playing";
  }
  return states;
}
