// Who is logged in on this browser. All its tabs share the answer.

const KEY = "session";

/** `{ token, tokenId, username }`, or null. */
export const session = () => JSON.parse(localStorage.getItem(KEY));

export const beginSession = (details) => localStorage.setItem(KEY, JSON.stringify(details));

export const endSession = () => localStorage.removeItem(KEY);

export function onSessionChangeElsewhere(listener) {
  addEventListener("storage", (event) => event.key === KEY && listener());
}
