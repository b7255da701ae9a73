// The puzzle of the day.

import { useState } from "preact/hooks";

import { serverNow } from "../api/requests.ts";
import type { Api, Colour } from "../api/types.ts";
import { language, t } from "../app/i18n.ts";
import { NotFoundPage } from "../app/messages.tsx";
import type { PageProps } from "../app/navigation.ts";
import { Title } from "../app/title.tsx";
import { Board } from "../art/board.tsx";
import { CardFace } from "../art/card.tsx";
import { Token } from "../art/turtle.tsx";
import { FINISH } from "../game/track.js";
import { colourName, describeMove } from "../game/words.ts";
import { read } from "../store/read.ts";
import { TrialHand } from "../table/cards.tsx";
import { useChoice } from "../table/choice.ts";
import { Button, LinkButton } from "../ui/buttons.tsx";
import { Actions, classes, Hint, type Parent } from "../ui/parts.tsx";
import { DAY } from "../ui/time.js";
import { useAttempt } from "./attempt.ts";

const isoDate = (time: number) => new Date(time).toISOString().slice(0, 10);
const localToday = () => isoDate(serverNow() - new Date().getTimezoneOffset() * 60_000);

export function PuzzlePage({ query }: PageProps) {
  const [today] = useState(localToday);
  const date = query.get("date") ?? today;
  const puzzle = read("GET /puzzles/{date}", { date });
  if (!puzzle) return puzzle === null && <NotFoundPage />;
  return <Solving puzzle={puzzle} isToday={puzzle.date === today} />;
}

function Solving({ puzzle, isToday }: { puzzle: Api["Puzzle"]; isToday: boolean }) {
  const { position, answer, moving, play, restart } = useAttempt(puzzle);
  const { towers, you, rival, moves_left, streak } = position;
  const game = { towers, you, turn: moves_left, options: { start_towers: "keep" } } as const;
  const choice = useChoice(game, true);
  const state = answer?.state ?? "continue";
  const day = new Date(puzzle.date).toLocaleDateString(language.value, {
    dateStyle: "long",
    timeZone: "UTC",
  });
  const count = moving ? moves_left + 1 : moves_left;
  return (
    <div class="table">
      <div class="table-top">
        <div class={classes("status", state === "continue" && "my-turn")}>
          <div class="status-text">
            <Title>{isToday ? t("puzzle.title") : t("puzzle.of", { date: day })}</Title>
            <strong role="status">
              {state === "continue" ? t("puzzle.goal", { count }) : t(`puzzle.${state}`)}
            </strong>
          </div>
        </div>
      </div>
      <div class="garden">
        <Board {...(moving ?? { towers, ...choice.board })} />
      </div>
      <div class="side">
        <HandPanel title={t("hand.title")} turtle={you.turtle} owner="secret.mine">
          <div role="status" class="stack">
            {answer && <Outcome answer={answer} />}
          </div>
          {state === "continue" && !moving && (
            <TrialHand game={game} choice={choice} onPlay={play} />
          )}
          <Actions>
            {state !== "continue" && (
              <Button kind={state === "failed" ? "primary" : "quiet"} onPress={restart}>
                {t("puzzle.again")}
              </Button>
            )}
          </Actions>
        </HandPanel>
        <HandPanel title={t("puzzle.rival")} turtle={rival.turtle} owner="puzzle.rival_turtle">
          <div class="cards rival-cards">
            {rival.hand.map((card, index) => (
              <CardFace key={index} card={card} isLabelled />
            ))}
          </div>
        </HandPanel>
        <section class="panel">
          <p>{t("puzzle.about")}</p>
          {streak?.last_solved === puzzle.date && !answer && <p>{t("puzzle.done")}</p>}
          <Hint>{streak ? t("puzzle.streak", streak) : t("puzzle.no_streak")}</Hint>
          <Actions>
            <LinkButton
              href={`/puzzle?date=${isoDate(Date.parse(puzzle.date) - 1000 * DAY)}`}
              kind="small"
            >
              {t("puzzle.earlier")}
            </LinkButton>
          </Actions>
        </section>
      </div>
    </div>
  );
}

const HandPanel = (props: Parent & { title: string; turtle: Colour; owner: string }) => (
  <section class="panel hand">
    <div class="hand-top">
      <h2>{props.title}</h2>
      <p class="secret">
        {t(props.owner, { colour: colourName(props.turtle) })}
        <Token colour={props.turtle} />
      </p>
    </div>
    {props.children}
  </section>
);

function Outcome({ answer }: { answer: Api["PuzzleAttempt"] }) {
  const { state, reply, towers, moves_left: count } = answer;
  let failure = count ? t("puzzle.escaped", { count }) : t("puzzle.out_of_moves");
  if (reply === null || (count && towers.at(-1)?.space === FINISH)) failure = t("puzzle.lost");
  return (
    <>
      {reply && <p>{t("puzzle.reply", { move: describeMove(reply) })}</p>}
      {state === "failed" && <p>{failure}</p>}
      {state === "solved" && <p>{t("puzzle.tomorrow")}</p>}
    </>
  );
}
