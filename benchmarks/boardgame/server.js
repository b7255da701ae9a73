const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");

const { TurtleRace } = require("./game.js");

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false, pool: { max: 16 } });
const server = Server({ games: [TurtleRace], db, origins: false });

// boardgame.io hands the port to `listen`, which also takes a host in this form.
server.run({ port: { host: "127.0.0.1", port: Number(process.env.PORT) } });
