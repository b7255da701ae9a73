// Staying in touch with the server over a network that comes and goes.
// Everything here takes the page's signal, and stops when the player leaves the page.

import { api, ConnectionLost, lost, send } from "./api.js";
import { showConnectionLost } from "./ui/notices.js";

const LONGEST_RETRY_MS = 5000;
const LONGEST_SILENCE_MS = 25_000; // the server writes to an idle stream every ten seconds

export function pause(milliseconds, signal) {
  return until(signal, (done) => setTimeout(done, milliseconds));
}

function until(signal, start) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    start(() => resolve(signal.removeEventListener("abort", abort)));
  });
}

async function untilVisible(signal) {
  while (document.hidden) {
    await until(signal, (done) => addEventListener("visibilitychange", done, { once: true }));
  }
  signal.throwIfAborted();
}

/** Try until the server answers, and meanwhile tell the player what is the matter. */
export async function persist(signal, action) {
  for (let failures = 0; ; failures++) {
    try {
      return await action();
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof ConnectionLost)) throw error;
      showConnectionLost();
      // The jitter keeps a restarted server from getting all its players back at one instant.
      const delay = Math.min(500 * 2 ** failures, LONGEST_RETRY_MS);
      await pause(delay * (0.5 + Math.random() / 2), signal);
    }
  }
}

/** Create a game or a move exactly once, however often the request has to be sent. */
export function postOnce(signal, path, body) {
  // Not randomUUID(), which a server on a home network lacks for want of https.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return persist(signal, () => api.post(path, body, { "Idempotency-Key": key }));
}

/** For what has no events. It goes on until `refresh` gives true. */
export async function poll(signal, milliseconds, refresh) {
  do {
    await pause(milliseconds, signal);
    await untilVisible(signal);
  } while (!(await persist(signal, () => refresh().catch(lostIfPassing))));
}

/**
 * Follow a stream until `done()`. `onOpen` is called on each connection, to catch up, and
 * `onEvents` with whatever arrives together, which for a keep-alive is nothing.
 */
export async function follow(signal, { path, onOpen, onEvents, done = () => false }) {
  while (!done()) {
    await persist(signal, async () => {
      await untilVisible(signal);
      try {
        await readStream(signal, path(), onOpen, onEvents).catch(lostIfPassing);
        if (!done()) lost();
      } catch (error) {
        if (!(error instanceof ConnectionLost && document.hidden)) throw error;
      }
    });
  }
}

/** In the background, a server that is busy or failing is waited for like one that is gone. */
function lostIfPassing(error) {
  if (error.status === 429 || error.status >= 500) lost(error);
  throw error;
}

async function readStream(pageSignal, path, onOpen, onEvents) {
  const connection = new AbortController();
  const { signal } = connection;
  const close = () => connection.abort();
  // A browser has six connections to a host for all its tabs, so a hidden tab gives its own up.
  addEventListener("visibilitychange", () => document.hidden && close(), { signal });
  addEventListener("offline", close, { signal });
  pageSignal.addEventListener("abort", close, { signal });
  let watchdog = setTimeout(close, LONGEST_SILENCE_MS);
  try {
    const response = await send("GET", path, { signal });
    await onOpen();
    if (response.status === 204) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = ""; ;) {
      const { value, done } = await reader.read().catch(lost);
      if (done) return;
      clearTimeout(watchdog);
      watchdog = setTimeout(close, LONGEST_SILENCE_MS);
      const lines = (unread + value).split("\n");
      unread = lines.pop();
      const data = lines.filter((line) => line.startsWith("data:"));
      await onEvents(data.map((line) => JSON.parse(line.slice("data:".length))));
    }
  } finally {
    clearTimeout(watchdog);
    close();
  }
}
