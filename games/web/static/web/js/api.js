// The public API, which is the client's only way to the server.

import { language } from "./i18n.js";
import { endSession, session } from "./session.js";

const ROOT = "/api/v1";
const PATIENCE_MS = 30_000;
const UNAVAILABLE = [502, 503, 504];

/** The server refused, and said why. */
export class Problem extends Error {
  constructor(response, { code, detail, errors = {} }) {
    super(detail ?? response.statusText);
    Object.assign(this, { status: response.status, code, errors });
    this.retryAfter = Number(response.headers.get("Retry-After"));
  }
}

/** No answer came, so the request may or may not have been carried out. */
export class ConnectionLost extends Error {}

/** Tells of each answer ("answered"), and of a token that has stopped working ("loggedout"). */
export const server = new EventTarget();

let clockError = 0;

/** Deadlines are the server's, and this device's clock may be wrong. */
export const serverNow = () => Date.now() - clockError;

/** The response to a request that succeeded, with its body still unread. */
export async function send(method, path, { body, headers, signal } = {}) {
  const token = session()?.token;
  const response = await fetch(ROOT + path, {
    method,
    signal: signal ?? AbortSignal.timeout(PATIENCE_MS),
    body: body && JSON.stringify(body),
    credentials: "omit",
    headers: {
      "Accept-Language": language,
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...headers,
    },
  }).catch(lost);
  if (UNAVAILABLE.includes(response.status)) lost();
  server.dispatchEvent(new Event("answered"));
  setClock(response);
  if (response.ok) return response;

  const problem = new Problem(response, await response.json().catch(() => ({})));
  if (problem.code === "not_authenticated" && token && token === session()?.token) {
    endSession();
    server.dispatchEvent(new Event("loggedout"));
  }
  throw problem;
}

export function lost(cause) {
  throw new ConnectionLost("The server cannot be reached.", { cause });
}

function setClock(response) {
  const error = Date.now() - Date.parse(response.headers.get("Date"));
  // The header is good to a second or two, so a smaller error cannot be told from none.
  clockError = Math.abs(error) > 3000 ? error : 0;
}

async function call(method, path, body, headers) {
  const response = await send(method, path, { body, headers });
  const text = await response.text().catch(lost);
  return text ? JSON.parse(text) : null;
}

export const api = {
  // The browser's cache adds If-None-Match, so asking again for an unchanged game costs a 304.
  get: (path) => call("GET", path),
  post: (path, body = {}, headers = {}) => call("POST", path, body, headers),
  patch: (path, body) => call("PATCH", path, body),
  delete: (path, body) => call("DELETE", path, body),
};

/** One page of a list, with `next` as a path that can be asked for in turn. */
export async function getPage(path) {
  const { results, next } = await api.get(path);
  return { results, next: next && next.slice(next.indexOf(ROOT + "/") + ROOT.length) };
}

export async function getAll(path) {
  const { results, next } = await getPage(path);
  return next ? [...results, ...(await getAll(next))] : results;
}
