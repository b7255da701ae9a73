// A game in words, for the log and for screen readers.

import { capitalised, listOf, t } from "../i18n.js";
import { dateAndTime, duration } from "../ui/time.js";
import { winners } from "./facts.js";
import { FINISH, parseCard, START } from "./track.js";

export const colourName = (colour) => t(`colour.${colour}`);

export const turtleName = (colour) => t("turtle.name", { colour: colourName(colour) });

/** Bots of one level are numbered, so that the log tells them apart. */
export function seatName(seat, seats) {
  if (!seat.bot) return seat.player ?? t("seat.former");
  const alike = seats.filter((other) => other.bot === seat.bot).map((other) => other.seat);
  const name = t(`bot.${seat.bot}`);
  return alike.length > 1 ? `${name} ${alike.sort().indexOf(seat.seat) + 1}` : name;
}

export const seatNames = (chosen, seats) => listOf(chosen.map((seat) => seatName(seat, seats)));

export function describeCard(card) {
  const { target, steps } = parseCard(card);
  const way = steps > 0 ? t("card.forward", { count: steps }) : t("card.back");
  return capitalised(`${turtleName(target)}, ${way}`);
}

export function whyUnplayable(card) {
  const { target } = parseCard(card);
  if (target === "any") return t("hand.all_on_start");
  return capitalised(t("hand.on_start", { turtle: turtleName(target) }));
}

export function describeMotion({ movers: [turtle, ...riders], from, to }) {
  const values = { turtle: turtleName(turtle), space: to };
  let way = to > from ? t("motion.forward", values) : t("motion.back", values);
  if (to === START) way = t("motion.start", values);
  if (to === FINISH) way = t("motion.finish", values);
  if (!riders.length) return `${way}.`;
  return t("motion.carrying", { way, riders: listOf(riders.map(colourName)) });
}

export function describeTowers(towers) {
  const sentences = towers.map(({ space, turtles }) => {
    let place = t("board.space", { space });
    if (space === START) place = t("board.start");
    if (space === FINISH) place = t("board.finish");
    return `${place}: ${turtles.map(colourName).join(", ")}.`;
  });
  return [t("board.description"), ...sentences].join(" ");
}

/** `step` is an event as `retrace` gives it. */
export function describeStep(step, game) {
  const seat = game.seats[step.seat ?? step.first_seat];
  const name = seat && seatName(seat, game.seats);
  switch (step.type) {
    case "moved": {
      const values = { name, motion: describeMotion(step.motion) };
      if (step.timed_out) return t("event.moved_late", values);
      return step.stand_in ? t("event.moved_by_bot", values) : t("event.moved", values);
    }
    case "skipped":
      return t(`event.skipped.${step.cause}`, { name });
    case "extended":
      return t("event.extended", { name, time: dateAndTime(step.deadline) });
    case "finished":
      return describeOutcome({ ...game, result: step.result });
    case "aborted":
      return t(`aborted.${step.reason}`);
    default:
      return t(`event.${step.type}`, { name });
  }
}

export function describeOutcome(game) {
  if (!game.result) return t(`aborted.${game.abort_reason}`);
  const best = winners(game);
  const names = seatNames(best, game.seats);
  return best.length > 1 ? t("result.shared", { names }) : t("result.winner", { names });
}

/** The pace, and whichever other options are not the usual ones. */
export function describeOptions(options) {
  return [
    t("option.turn", { time: duration(options.turn_seconds) }),
    options.bank_seconds > 0 && t("option.bank", { time: duration(options.bank_seconds) }),
    options.series_length > 1 && t("option.series", { count: options.series_length }),
    options.visibility === "private" && t("option.private"),
    options.open_turtles && t("option.open_turtles"),
    options.on_timeout === "bot" && t("option.bot_on_timeout"),
    options.start_towers === "split" && t("option.split"),
    options.first_player === "random" && t("option.random_first"),
  ].filter(Boolean);
}
