// One race with the default options. It has no clocks, which boardgame.io does not provide.

const { INVALID_MOVE } = require("boardgame.io/core");

const { COLOURS, DECK, shuffled, stepsOf } = require("./cards.js");
const { canPlay, isFinished, mayMove, moved, standing, startingTowers } = require("./track.js");

const HAND_SIZE = 5;

function newDeck(G, cards) {
  G.secret.deck = shuffled(cards, G.secret.seed, `deck-${G.secret.shuffles++}`);
  G.discard = [];
}

function deal(G) {
  newDeck(G, DECK);
  for (const seat of G.seats) seat.hand = G.secret.deck.splice(0, HAND_SIZE);
}

// Passes for those who cannot play, and deals anew if nobody can.
function handTurnTo(G, number) {
  while (!G.seats.some((seat) => canPlay(G.towers, seat.hand))) deal(G);
  G.toMove = number % G.seats.length;
  if (!canPlay(G.towers, G.seats[G.toMove].hand)) handTurnTo(G, number + 1);
}

// The benchmark chooses the seed. A public server would draw it here.
function setup({ ctx }, { seed, firstSeat }) {
  const tokens = shuffled(COLOURS, seed, "tokens").slice(0, ctx.numPlayers);
  const G = {
    towers: startingTowers(),
    seats: tokens.map((turtle) => ({ turtle, hand: [] })),
    secret: { seed, shuffles: 0 },
  };
  deal(G);
  handTurnTo(G, firstSeat);
  return G;
}

function play({ G, playerID }, card, turtle) {
  const { hand } = G.seats[playerID];
  if (!hand.includes(card) || !mayMove(G.towers, card, turtle)) return INVALID_MOVE;
  G.discard.push(...hand.splice(hand.indexOf(card), 1));
  G.towers = moved(G.towers, turtle, stepsOf(card));
  if (isFinished(G.towers)) return;
  if (!G.secret.deck.length) newDeck(G, G.discard);
  hand.push(G.secret.deck.shift());
  handTurnTo(G, Number(playerID) + 1);
}

function result({ G }) {
  if (!isFinished(G.towers)) return;
  const standings = G.seats.map(({ turtle }) => standing(G.towers, turtle));
  return G.seats.map(({ turtle }, seat) => ({
    turtle,
    place: 1 + standings.filter((other) => other < standings[seat]).length,
  }));
}

function playerView({ G, playerID }) {
  return {
    towers: G.towers,
    discard: G.discard,
    deckCount: G.secret.deck.length,
    handCounts: G.seats.map((seat) => seat.hand.length),
    you: G.seats[playerID] ?? null,
  };
}

const seatToMove = ({ G }) => G.toMove;

const TurtleRace = {
  name: "turtlerace",
  minPlayers: 2,
  maxPlayers: 5,
  disableUndo: true,
  events: { endGame: false, endTurn: false, pass: false },
  setup,
  moves: { play: { move: play, client: false } },
  turn: { minMoves: 1, maxMoves: 1, order: { first: seatToMove, next: seatToMove } },
  endIf: result,
  playerView,
};

module.exports = { TurtleRace };
