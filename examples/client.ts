// Plays one game against a bot. Its types are generated from the server's own schema:
//
//   npx openapi-typescript http://127.0.0.1:8000/api/v1/schema --default-non-nullable=false -o schema.d.ts
//   npx tsc --strict --target es2022 --module nodenext client.ts
//   node client.js http://127.0.0.1:8000 TOKEN

import type { components } from "./schema.js";

type Schemas = components["schemas"];
declare const process: { argv: string[] };

const [server, token] = process.argv.slice(2);

async function request(path: string, body?: object): Promise<Response> {
  const response = await fetch(`${server}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  });
  if (response.ok) return response;
  const problem: Schemas["Problem"] = await response.json();
  throw new Error(`${problem.code}: ${problem.detail}`);
}

async function* events(game: string): AsyncGenerator<Schemas["Event"]> {
  const response = await request(`/games/${game}/stream`);
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop()!;
    for (const line of lines) if (line.startsWith("data: ")) yield JSON.parse(line.slice(6));
  }
}

async function moveIfItIsMyTurn(game: string): Promise<void> {
  const view: Schemas["Game"] = await (await request(`/games/${game}`)).json();
  const [first] = view.you!.legal_moves;
  if (!first) return;
  const move: Schemas["NewMove"] = { turn: view.turn, ...first };
  await request(`/games/${game}/moves`, move);
}

async function main(): Promise<void> {
  const options: Schemas["NewGame"] = { bots: ["easy"] };
  const { id }: Schemas["Game"] = await (await request("/games", options)).json();
  for await (const event of events(id)) {
    if (event.type === "moved") console.log(`Seat ${event.seat}: ${event.card} on ${event.turtle}`);
    if (event.type === "finished") console.log(`Seat ${event.result.places[0].seat} wins ${id}`);
    await moveIfItIsMyTurn(id);
  }
}

main();
