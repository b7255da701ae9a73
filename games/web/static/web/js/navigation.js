// Addresses. They follow the #, so invitation codes and mailed links stay out of server logs.

export const here = () => location.hash.slice(1) || "/";

export function go(path) {
  if (path === here()) reload();
  else location.hash = path;
}

/** Like `go`, but the Back button will not return to this page. */
export function redirect(path) {
  history.replaceState(null, "", `#${path}`);
  reload();
}

export const reload = () => dispatchEvent(new HashChangeEvent("hashchange"));

/** The address of a page that will send the player on to `next` when it is done. */
export function leadingBack(path, next = here()) {
  return next === "/" ? path : `${path}?${new URLSearchParams({ next })}`;
}
