// Reading and writing the addresses of pages. A "path" here includes its query.

const AUTH_PAGES = ["/login", "/signup", "/forgot", "/reset", "/verify", "/code"];

export function splitPath(path) {
  const { pathname, searchParams } = new URL(path, "http://site");
  return { page: pathname, query: searchParams };
}

/** Anything that could lead to another site becomes the home page. */
export const localPath = (text) => (/^\/(?![/\\])[^\t\n\r]*$/.test(text) ? text : "/");

/** The page that an address means. Older links have it after a #, which may have been escaped. */
export function pathOf({ pathname, search, hash }) {
  if (pathname === "/" && hash.startsWith("#/")) return localPath(hash.slice(1));
  if (/^\/%23(\/|%2F)/i.test(pathname)) {
    return localPath(unescapeSeparators(pathname.slice("/%23".length)) + search);
  }
  return localPath(pathname.replace(/(.)\/$/, "$1") + search);
}

const unescapeSeparators = (text) => text.replace(/%(2F|3F|3D|26|25)/gi, decodeURIComponent);

export const withQuery = (page, fields) => {
  const query = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return query ? `${page}?${query}` : page;
};

/** Where someone on this page is going: the page itself, or what lies behind its login form. */
export function destinationOf(path) {
  const { page, query } = splitPath(path);
  return AUTH_PAGES.includes(page) ? localPath(query.get("next")) : path;
}

export const profilePath = (name) => `/players/${encodeURIComponent(name)}`;
