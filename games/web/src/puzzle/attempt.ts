// A try at a puzzle: my moves, the server's word on them, and the moves still to be shown.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import type { Api, Tower } from "../api/types.ts";
import { type Hop, reducedMotion } from "../art/board.tsx";
import { move } from "../game/track.js";
import { change } from "../store/change.ts";
import { showError } from "../ui/feedback.ts";

interface Progress {
  moves: Api["Move"][];
  answer?: Api["PuzzleAttempt"];
  hops: Hop[];
}

const START: Progress = { moves: [], hops: [] };

// A visitor's solution, which counts for a streak if they log in and come back.
const uncounted = new Map<string, Api["Move"][]>();

const judge = (date: string, moves: Api["Move"][]) =>
  change("POST /puzzles/{date}/attempts", { date, moves }, { resend: true });

function hopOf(id: number, before: Tower[], { card, turtle }: Api["Move"]): Hop {
  return { id, before, motion: move(before, card, turtle, "keep") };
}

export function useAttempt(puzzle: Api["Puzzle"]) {
  const [{ moves, answer, hops }, setProgress] = useState(START);
  const position = answer ?? puzzle;
  const showNext = () => setProgress((latest) => ({ ...latest, hops: latest.hops.slice(1) }));
  useLayoutEffect(() => void (hops.length && reducedMotion.matches && showNext()), [hops]);

  const [date, hasStreak] = [puzzle.date, puzzle.streak !== null];
  useEffect(() => {
    if (!hasStreak) return;
    const solution = uncounted.get(date);
    uncounted.clear();
    if (!solution) return;
    judge(date, solution).then((judged) => setProgress({ ...START, answer: judged }), showError);
  }, [date, hasStreak]);

  async function play(chosen: Api["Move"]) {
    const tried = [...moves, chosen];
    const judged = await judge(date, tried);
    if (judged.state === "solved" && !judged.streak) uncounted.set(date, tried);
    const own = hopOf(2 * moves.length, position.towers, chosen);
    const theirs = judged.reply ? [hopOf(own.id + 1, own.motion.towers, judged.reply)] : [];
    setProgress({ moves: tried, answer: judged, hops: [own, ...theirs] });
  }
  return {
    position,
    /** Not before its moves have been shown. */
    answer: hops.length ? undefined : answer,
    moving: hops[0] && { towers: hops[0].motion.towers, hop: { ...hops[0], onEnd: showNext } },
    play,
    restart: () => setProgress(START),
  };
}
