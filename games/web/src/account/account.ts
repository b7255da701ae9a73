// Logging in and out, and keeping the page and the account in one language and time zone.

import { effect, untracked } from "@preact/signals";

import { retry } from "../api/connection.js";
import { isProblem, Problem, request, server } from "../api/requests.ts";
import type { Api } from "../api/types.ts";
import { language, loadLanguage, t } from "../app/i18n.ts";
import { pageSignal } from "../app/navigation.ts";
import { change, changeOnce } from "../store/change.ts";
import { read } from "../store/read.ts";
import { toast } from "../ui/feedback.ts";
import { currentLogin } from "./logins.ts";
import { beginSession, endSession, type Login, session } from "./session.js";
import { leaveDevice } from "./shared-device.ts";
import { proposeZone } from "./time-zone.ts";

const SIGNING_UP = "signing-up"; // the name, until it is known whether the account was made

let languageChosenLoggedOut = false;

const persist = <T>(action: () => Promise<T>): Promise<T> => retry(pageSignal(), action);

export function followAccount(): void {
  server.addEventListener("loggedout", (event) => {
    const login = (event as CustomEvent<Login>).detail;
    if (login.pupilOf) leaveDevice();
    else toast(login.isGuest ? t("guest.gone") : t("error.logged_out"));
  });
  effect(() => {
    const login = currentLogin.value;
    const account = login && read("GET /me", {}, { login, isOptional: true });
    if (account) untracked(() => adopt(account, login));
  });
}

function adopt(account: Api["Account"], login: Login): void {
  if (session()?.tokenId !== login.tokenId) return; // logged out in another tab meanwhile
  beginSession(loginOf(account, login));
  loadLanguage(account.language).then(() => proposeZone(account));
}

const loginOf = (account: Api["Account"], login: Login): Login => ({
  ...login,
  username: account.username,
  isGuest: account.guest,
  pupilOf: account.pupil_of,
});

export const logIn = async (username: string, password: string) =>
  beginSession(await obtainLogin({ username, password }));

/** It waits and tries again while the server is busy or out of reach. */
export async function obtainLogin(credentials: Api["Login"]): Promise<Login> {
  const body = { ...credentials, name: "Web browser" };
  const { token, id } = await persist(() => request("POST /tokens", body));
  const login = { token, tokenId: id, username: "" };
  const account = await persist(() =>
    languageChosenLoggedOut
      ? request("PATCH /me", { language: language.value }, { login })
      : request("GET /me", {}, { login }),
  );
  languageChosenLoggedOut = false;
  return loginOf(account, login);
}

export async function createGuest(details: Api["NewGuest"] = {}): Promise<Login> {
  const { token, token_id, username } = await persist(() => request("POST /guests", details));
  return { token, tokenId: token_id, username, isGuest: true };
}

/** It does nothing if someone is logged in already. */
export async function enterAsGuest(details?: Api["NewGuest"]): Promise<void> {
  if (session()) return;
  const guest = await createGuest(details);
  beginSession(guest);
  toast(t("guest.welcome", { name: guest.username }));
}

/** A guest keeps their account, and so their games. */
export async function signUp(details: Api["Registration"]): Promise<void> {
  const guest = session();
  if (!guest?.isGuest) return register(details);
  await changeOnce("POST /me/claim", details, ["not_a_guest"]);
  adopt(await persist(() => request("GET /me", {})), guest);
}

/** If an answer was lost, "that name is taken" may mean that the first attempt worked. */
async function register(details: Api["Registration"]): Promise<void> {
  const { username, password } = details;
  let mayExist = false;
  function post() {
    mayExist ||= sessionStorage.getItem(SIGNING_UP) === username;
    sessionStorage.setItem(SIGNING_UP, username);
    return request("POST /accounts", { ...details, language: language.value });
  }
  let refusal: Problem | undefined;
  try {
    await persist(post);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (!mayExist && error.status < 500) sessionStorage.removeItem(SIGNING_UP);
    if (!mayExist || !error.errors.username) throw error;
    refusal = error;
  }
  await logIn(username, password).catch((error) => {
    throw (isProblem(error, "invalid_credentials") && refusal) || error;
  });
  sessionStorage.removeItem(SIGNING_UP);
}

/** The token is removed from this browser even if the request to revoke it fails. */
export async function logOut(login: Login): Promise<void> {
  const revoking = change(
    "DELETE /tokens/{token_id}",
    { token_id: login.tokenId },
    { resend: false },
  );
  await revoking.finally(() => endSession(login));
}

export async function chooseLanguage(code: Api["Language"]): Promise<void> {
  if (session()) await change("PATCH /me", { language: code });
  else languageChosenLoggedOut = true;
  await loadLanguage(code);
}
