// The cards of a hand, and the choice of a turtle for the one that is picked.

import type { Ref } from "preact";

import type { Api } from "../api/types.ts";
import { capitalised, t } from "../app/i18n.ts";
import { CardFace } from "../art/card.tsx";
import { turtleOptions } from "../game/options.tsx";
import { type Position, towersAfterPlan } from "../game/plans.ts";
import { movableTurtles } from "../game/track.js";
import { describeCard, describeMotion, whyUnplayable } from "../game/words.ts";
import { Button } from "../ui/buttons.tsx";
import { Radios } from "../ui/fields.tsx";
import { classes } from "../ui/parts.tsx";
import type { Choice } from "./choice.ts";

interface Props {
  game: Position;
  choice: Choice;
  element?: Ref<HTMLDivElement>;
}

export function Cards(props: Props & { isLocked?: boolean }) {
  const { game, choice, element, isLocked } = props;
  const { turtle, index: picked, planned } = choice;
  const { choices, onChoose } = choice.board;
  const towers = towersAfterPlan(game, planned.length);
  return (
    <>
      <div ref={element} class="cards">
        {game.you?.hand.map((each, index) => {
          const number = planned.indexOf(index) + 1;
          const isPlayable = number > 0 || movableTurtles(towers, each).length > 0;
          return (
            <button
              key={index}
              class={classes("card", !isPlayable && "unplayable")}
              aria-pressed={index === picked}
              title={isPlayable ? "" : whyUnplayable(each)}
              onClick={() => isLocked || choice.pick(index)}
            >
              <CardFace card={each} />
              <span class="visually-hidden">{describeCard(each)}</span>
              {number > 0 && (
                <span class="plan-number" role="img" aria-label={t("plan.is_planned", { number })}>
                  {number}
                </span>
              )}
            </button>
          );
        })}
      </div>
      {turtle && choices.length > 0 && (
        <div class="choice">
          <Radios
            field={{ name: "turtle", value: turtle, set: onChoose }}
            label={t("hand.which")}
            options={turtleOptions(choices)}
          />
        </div>
      )}
    </>
  );
}

/** For a position outside a running game, in which there is only a move to try. */
export function TrialHand(props: Props & { onPlay: (move: Api["Move"]) => Promise<unknown> }) {
  const { game, choice, element, onPlay } = props;
  const { card, turtle, board } = choice;
  const advice = board.preview ? capitalised(describeMotion(board.preview)) : t("hand.pick");
  return (
    <>
      <Cards game={game} choice={choice} element={element} />
      <div class="hand-bottom">
        <p class="advice" role="status">
          {card && !board.preview ? whyUnplayable(card) : advice}
        </p>
        <div class="hand-action">
          {card && turtle && (
            <Button kind="primary" onPress={() => onPlay({ card, turtle }).then(choice.clear)}>
              {t("hand.play")}
            </Button>
          )}
        </div>
      </div>
    </>
  );
}
