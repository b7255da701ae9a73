// Passing a device from one pupil to the next.

import { request } from "../api/requests.ts";
import { beginSession, endSession, type Login, session } from "./session.js";

// What belongs to the device or to a guest. The next page needs "push" to end that subscription.
const KEPT = ["language", "push", "session", "kept-guest", "one-device"];

/** Loading a page afresh also drops all that the last player left in memory. */
export function leaveDevice(next = "/code"): void {
  for (const key of Object.keys(localStorage)) {
    if (!KEPT.includes(key)) localStorage.removeItem(key);
  }
  sessionStorage.clear();
  location.replace(next);
}

/** It does not wait for the server, so that the next child need not either. */
export function changePlayer(): void {
  revoke(session());
  endSession();
  leaveDevice();
}

export function takeOver(login: Login, next: string): void {
  revoke(session());
  beginSession(login);
  leaveDevice(next);
}

/** A guest's login is kept, since they have no other. */
function revoke(login: Login | null): void {
  if (!login || login.isGuest) return;
  const options = { login, keepalive: true };
  request("DELETE /tokens/{token_id}", { token_id: login.tokenId }, options).catch(() => {});
}
