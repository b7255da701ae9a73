// Showing the page that the address names.

import { Problem } from "./api.js";
import { persist } from "./connection.js";
import { here, leadingBack, redirect } from "./navigation.js";
import { notFoundPage, troublePage } from "./pages/trouble.js";
import { ROUTES } from "./routes.js";
import { session } from "./session.js";
import { drawFrame, setTitle } from "./ui/frame.js";
import { hideConnectionLost } from "./ui/notices.js";

const main = document.getElementById("page");
let currentVisit;

export async function showPage() {
  const isFirstPage = !currentVisit;
  currentVisit?.abort();
  const { signal } = (currentVisit = new AbortController());
  hideConnectionLost();

  const [path, search] = here().split("?");
  const route = ROUTES.find((each) => each.path.test(path)) ?? { path: /^/, page: notFoundPage };
  if (route.needsLogin && !session()) return redirect(leadingBack("/login"));

  drawFrame(path);
  main.ariaBusy = "true";
  const visit = { id: path.match(route.path)[1], query: new URLSearchParams(search), signal };
  const page = await persist(signal, () => route.page(visit)).catch((error) => {
    if (!signal.aborted && !(error instanceof Problem)) reportError(error);
    return error.status === 404 ? notFoundPage() : troublePage(error);
  });
  if (signal.aborted) return;

  main.replaceChildren(page);
  main.ariaBusy = "false";
  const heading = main.querySelector("h1");
  setTitle(heading.textContent);
  if (isFirstPage) return;
  // As after a real page load, a screen reader and the Tab key begin again from the top.
  scrollTo(0, 0);
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}
