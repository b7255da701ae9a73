// Towers are `{space, turtles}`, rearmost first, with their turtles bottom first.

const { COLOURS, stepsOf, targetOf } = require("./cards.js");

const START = 0;
const FINISH = 9;

const startingTowers = () => COLOURS.map((colour) => ({ space: START, turtles: [colour] }));
const towerOf = (towers, turtle) => towers.find((tower) => tower.turtles.includes(turtle));
const isFinished = (towers) => towers.at(-1).space === FINISH;

function mayMove(towers, card, turtle) {
  const tower = towerOf(towers, turtle);
  if (!tower || (stepsOf(card) < 0 && tower.space === START)) return false;
  const target = targetOf(card);
  return target === "last" ? tower.space === towers[0].space : [turtle, "any"].includes(target);
}

function canPlay(towers, hand) {
  return hand.some((card) => COLOURS.some((turtle) => mayMove(towers, card, turtle)));
}

function moved(towers, turtle, steps) {
  const origin = towerOf(towers, turtle);
  const height = origin.turtles.indexOf(turtle);
  const space = Math.min(origin.space + steps, FINISH);
  const landing = space === START ? undefined : towers.find((tower) => tower.space === space);
  const colourOrder = (tower) => COLOURS.indexOf(tower.turtles[0]);
  return [
    ...towers.filter((tower) => tower !== origin && tower !== landing),
    { space: origin.space, turtles: origin.turtles.slice(0, height) },
    { space, turtles: [...(landing?.turtles ?? []), ...origin.turtles.slice(height)] },
  ]
    .filter((tower) => tower.turtles.length)
    .sort((a, b) => a.space - b.space || colourOrder(a) - colourOrder(b));
}

// Smaller is better: farthest along, then lowest in its tower.
function standing(towers, turtle) {
  const tower = towerOf(towers, turtle);
  return (FINISH - tower.space) * COLOURS.length + tower.turtles.indexOf(turtle);
}

module.exports = { canPlay, isFinished, mayMove, moved, standing, startingTowers };
