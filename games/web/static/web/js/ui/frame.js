// What surrounds every page.

import { chooseLanguage } from "../account.js";
import { turtlePicture } from "../art/turtle.js";
import { fill, html } from "../dom.js";
import { language, LANGUAGES, t } from "../i18n.js";
import { leadingBack, reload } from "../navigation.js";
import { session } from "../session.js";
import { button, link } from "./controls.js";

const ENTRANCES = ["/login", "/signup", "/forgot", "/reset", "/verify"];

export function setTitle(title) {
  document.title = title === t("site.name") ? title : `${title} · ${t("site.name")}`;
}

export function drawFrame(path) {
  const brand = html("a.brand", { href: "#/" }, turtlePicture("yellow"), t("site.name"));
  const links = destinations(path).map(([label, target]) => {
    const isCurrent = target === "/" ? path === "/" : path.startsWith(target);
    return html("a", { href: `#${target}`, "aria-current": isCurrent ? "page" : null }, label);
  });
  fill(document.getElementById("header"), brand, html("nav", links), languageSwitch());
  fill(
    document.getElementById("footer"),
    html("p", t("site.credit")),
    html("p", link(t("nav.rules"), "/rules"), " · ", html("a", { href: "/api/v1/docs" }, "API")),
  );
}

function destinations(path) {
  const forAll = [
    [t("nav.lobby"), "/lobby"],
    [t("nav.rules"), "/rules"],
  ];
  if (session()) return [[t("nav.games"), "/"], ...forAll, [t("nav.settings"), "/settings"]];
  const entrance = (target) => (ENTRANCES.includes(path) ? target : leadingBack(target));
  return [
    ...forAll,
    [t("nav.log_in"), entrance("/login")],
    [t("nav.sign_up"), entrance("/signup")],
  ];
}

function languageSwitch() {
  const others = Object.entries(LANGUAGES).filter(([code]) => code !== language);
  return others.map(([code, name]) => {
    const control = button(name, () => chooseLanguage(code).then(reload), "language");
    control.lang = code;
    return control;
  });
}
