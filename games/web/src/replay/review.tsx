// The hard bot's analysis of a finished game.

import { useSeatLogin } from "../account/logins.ts";
import type { Api, Game } from "../api/types.ts";
import { language, percent, t } from "../app/i18n.ts";
import { seatName } from "../game/words.ts";
import { SeatName, SeatToken } from "../people/names.tsx";
import { read } from "../store/read.ts";
import { Button } from "../ui/buttons.tsx";
import { Actions, Hint, Panel } from "../ui/parts.tsx";
import { Chart } from "./chart.tsx";

export const inPoints = (share: number) => Math.round(100 * share);

export function useReview({ id, result }: Game) {
  const login = useSeatLogin();
  return result && read("GET /games/{game_id}/review", { game_id: id }, { login });
}

interface Props {
  game: Game;
  turn: number;
  /** Each seat's, after that turn. */
  states: Api["SeatState"][];
  onSeek: (turn: number) => void;
}

export function Review(props: Props) {
  const review = useReview(props.game);
  let content = <Hint>{props.game.result ? t("review.players_only") : t("review.aborted")}</Hint>;
  if (review && "turns" in review) {
    content = review.turns.length ? (
      <Findings {...props} review={review} />
    ) : (
      <Hint>{t("review.no_turns")}</Hint>
    );
  } else if (review !== null) {
    content = (
      <>
        <Hint>{t("review.working")}</Hint>
        <progress
          value={review?.turns_done}
          max={review?.turns_total}
          aria-label={t("review.working")}
        />
      </>
    );
  }
  return (
    <Panel class="review" title={t("review.title")}>
      {content}
    </Panel>
  );
}

function Findings({ game, turn, states, onSeek, review }: Props & { review: Api["Review"] }) {
  const { turns, luck_and_skill } = review;
  const reviewed = turns.find((each) => each.turn === turn);
  const isSecret = !game.options.open_turtles;
  const shortcuts = (label: string, marked: Api["ReviewedTurn"][]) =>
    marked.length > 0 && (
      <Actions>
        {label}
        {marked.map((each) => (
          <Button key={each.turn} kind="small" onPress={() => onSeek(each.turn)}>
            {t("review.turn", each)}
          </Button>
        ))}
      </Actions>
    );
  const own = turns.filter((each) => each.hand);
  return (
    <>
      <Chart turns={turns} seats={game.seats} turn={turn} onSeek={onSeek} />
      {shortcuts(
        t("review.turning_points"),
        turns.filter((each) => each.turning_point),
      )}
      {shortcuts(
        t("coach.mistakes"),
        own.filter((each) => each.judgement?.verdict === "mistake"),
      )}
      <ul class="seats">
        {game.seats.map((seat, number) => (
          <li key={number} class="seat">
            <SeatToken turtle={seat.turtle} />
            <SeatName seat={{ ...seat, state: states[number] }} seats={game.seats}>
              {reviewed && isSecret && <Hint>{describeGuess(reviewed.guessability[number])}</Hint>}
            </SeatName>
            {reviewed && <strong class="chance">{percent(reviewed.win_chances[number])}</strong>}
          </li>
        ))}
      </ul>
      <Hint>{t("review.about_chart")}</Hint>
      {isSecret && <Hint>{t("review.about_guessed")}</Hint>}
      {luck_and_skill && <LuckAndSkill game={game} lines={luck_and_skill} />}
    </>
  );
}

/** A guess from the moves alone is never certain, so it is not rounded to 0% or 100%. */
const describeGuess = (share: number) =>
  t("review.guessed", { share: percent(Math.min(Math.max(share, 0.01), 0.99)) });

function LuckAndSkill({ game, lines }: { game: Game; lines: Api["LuckAndSkill"][] }) {
  const signed = (share: number) =>
    inPoints(share).toLocaleString(language.value, { signDisplay: "exceptZero" });
  return (
    <>
      <h3>{t("coach.split")}</h3>
      <table class="luck">
        <thead>
          <tr>
            <th scope="col">{t("coach.player")}</th>
            <th scope="col">{t("coach.luck")}</th>
            <th scope="col">{t("coach.skill")}</th>
          </tr>
        </thead>
        <tbody>
          {lines.map(({ seat, luck, skill }) => (
            <tr key={seat}>
              <th scope="row">{seatName(game.seats[seat], game.seats)}</th>
              <td>{signed(luck)}</td>
              <td>{signed(skill)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Hint>{t("coach.about_split")}</Hint>
    </>
  );
}
