// A short, straight piece of the track, for illustrations.

import { svg } from "../dom.js";
import { FINISH } from "../game/track.js";
import { describeTowers } from "../game/words.js";
import { drawing, picture, RIDING_HEIGHT, turtle } from "./turtle.js";

const SPACE_WIDTH = 124;
const GROUND = 166;

/** `spaces` gives the turtles on each space to be drawn, bottom first: `{ 3: ["red"], 4: [] }`. */
export function strip(spaces) {
  const towers = Object.entries(spaces).map(([space, turtles]) => ({ space: +space, turtles }));
  const drawn = towers.map(({ space, turtles }, index) =>
    svg(
      "g.stone",
      { transform: `translate(${(index + 0.5) * SPACE_WIDTH} ${GROUND})` },
      space === FINISH && [-34, 34].map((x) => drawing("cabbage", { x, y: -28 })),
      svg("ellipse.stone-side", { cy: 3, rx: 54, ry: 18 }),
      svg("ellipse.stone-top", { cy: -2, rx: 54, ry: 17 }),
      turtles.map((colour, height) => turtle(colour, `translate(0 ${-height * RIDING_HEIGHT})`)),
      svg("text", { y: 42 }, space),
    ),
  );
  const label = describeTowers(towers.filter((tower) => tower.turtles.length));
  return picture("strip", `0 0 ${towers.length * SPACE_WIDTH} ${GROUND + 52}`, drawn, label);
}
