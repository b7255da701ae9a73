// Taking a visitor where they were going, once they have logged in.
// Plans are in localStorage, because a mailed link opens in another tab. They are not in the
// address, or a link could seat a player without asking.

import { Problem } from "../api/requests.ts";
import type { Colour } from "../api/types.ts";
import { splitPath, withQuery } from "../app/addresses.js";
import { pageSignal, redirect } from "../app/navigation.ts";
import { change } from "../store/change.ts";
import { readLocal, writeLocal } from "../store/local.ts";
import { showError } from "../ui/feedback.ts";

const KEPT_MS = 3 * 3600 * 1000; // as long as a link to reset a password works
// Where a visitor may look around between opening an invitation and signing up.
const ON_THE_WAY = /^\/(rules|lobby|leaderboard|people|clubs|tournaments)?$/;

/** Something that a visitor wants to join. */
export interface Place {
  kind: "games" | "clubs" | "tournaments";
  id: string;
  invite?: string;
  turtle?: Colour | null;
}

const remember = (name: string, value: unknown) =>
  writeLocal(name, { value, until: Date.now() + KEPT_MS });

function recall<T>(name: string): T | undefined {
  const plan = readLocal<{ value: T; until: number }>(name);
  return plan && plan.until > Date.now() ? plan.value : undefined;
}

function take<T>(name: string): T | undefined {
  const value = recall<T>(name);
  writeLocal(name, null);
  return value;
}

/** A site that is by invitation takes it as one. */
export const rememberedInvite = () => recall<Place>("place")?.invite;

export const rememberDestination = (path: string) => remember("destination", path);

export const takeDestination = () => take<string>("destination") ?? "/";

/** One that they have only looked at is opened again, but not joined. */
export const rememberPlace = (place: Place, isWanted = true) =>
  remember("place", { ...place, isWanted });

function join({ kind, id, invite, turtle }: Place): Promise<unknown> {
  const how = { resend: true };
  if (kind === "games")
    return change("POST /games/{game_id}/join", { game_id: id, invite, turtle }, how);
  if (kind === "clubs") return change("POST /clubs/{club_id}/join", { club_id: id, invite }, how);
  return change("POST /tournaments/{tournament_id}/join", { tournament_id: id, invite }, how);
}

/** After a 404 the page says what became of it. */
const isExpected = (error: unknown) =>
  error instanceof Problem && (error.code.startsWith("already_") || error.status === 404);

export async function arrive(destination: string): Promise<void> {
  const [visit, { page }] = [pageSignal(), splitPath(destination)];
  const place = take<Place & { isWanted: boolean }>("place");
  const path = place && `/${place.kind}/${place.id}`;
  const leadsBack =
    page === path || page === "/rules" || (place?.isWanted && ON_THE_WAY.test(page));
  if (!place || !leadsBack) return redirect(destination);
  if (place.isWanted) await join(place).catch((error) => isExpected(error) || showError(error));
  if (!visit.aborted) redirect(withQuery(path, { invite: place.invite }));
}
