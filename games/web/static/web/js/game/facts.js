// Small questions about a game's view.

export const SEAT_COUNTS = [2, 3, 4, 5];
export const BOT_LEVELS = ["easy", "medium", "hard"];

export const isOver = (game) => game.ended_at !== null;

export const wasDealt = (game) => game.turn > 0;

export const ownSeat = (game) => game.you && game.seats[game.you.seat];

export const isMyTurn = (game) =>
  ownSeat(game)?.state === "playing" && game.current_seat === game.you.seat;

export const isFree = (seat) => !seat.player && !seat.bot && !seat.invited;

export const winners = (game) =>
  game.result.places.filter(({ place }) => place === 1).map(({ seat }) => game.seats[seat]);

/** A race of a series that another race follows. */
export const seriesGoesOn = (game) =>
  game.series !== null &&
  game.series.number < game.series.length &&
  game.result?.reason === "finish";
