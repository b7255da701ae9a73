// Besides the session, a browser may hold a guest's login from before it, and those of the people
// who play on one device.

import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useRef } from "preact/hooks";

import { party } from "../one-device/party.ts";
import { keptGuest, type Login, onSessionChange, session } from "./session.js";

/** The session, for what outlives a page. A page is opened anew when it changes. */
export const currentLogin = signal(session());

const identity = (login: Login | null) =>
  String([login?.token, login?.username, !login?.isGuest, login?.pupilOf]);

onSessionChange(() => {
  if (identity(session()) !== identity(currentLogin.peek())) currentLogin.value = session();
});

export const loginWithId = (tokenId: string) =>
  [session(), keptGuest(), ...party().logins].find((login) => login?.tokenId === tokenId);

/** The login that has the seat at the table on screen. */
export const SeatLogin = createContext<Login | null>(null);

/** The same object for as long as it is the same login, so that an effect may depend on it. */
export function useSeatLogin(): Login | null {
  const [login, kept] = [useContext(SeatLogin), useRef<Login | null>(null)];
  if (login?.token !== kept.current?.token) kept.current = login;
  return kept.current;
}
