// What surrounds every page.

import { useState } from "preact/hooks";

import { chooseLanguage } from "../account/account.ts";
import { currentLogin } from "../account/logins.ts";
import { changePlayer } from "../account/shared-device.ts";
import { TurtlePicture } from "../art/turtle.tsx";
import { Bell } from "../inbox/bell.tsx";
import { ReportDialog } from "../people/report.tsx";
import { Button } from "../ui/buttons.tsx";
import { announcements, connectionProblem, toastText } from "../ui/feedback.ts";
import { splitPath } from "./addresses.js";
import { language, LANGUAGES, t } from "./i18n.ts";
import { visitedPath, withNext } from "./navigation.ts";
import { contact, isRegistrationOpen } from "./site.ts";

const BEHIND_MORE = ["tournaments", "clubs", "people", "rules"];

export function Header() {
  const { page } = splitPath(visitedPath.value);
  const other = language.value === "en" ? "ru" : "en";
  return (
    <>
      <a class="brand" href="/">
        <TurtlePicture colour="yellow" />
        {t("site.name")}
      </a>
      <Navigation key={page} />
      {currentLogin.value && <Bell isCurrent={page === "/inbox"} />}
      <Button kind="language" lang={other} onPress={() => chooseLanguage(other)}>
        {LANGUAGES[other]}
      </Button>
    </>
  );
}

/** "More" shows only on a narrow screen, where one row cannot hold every link. */
function Navigation() {
  const { page } = splitPath(visitedPath.value);
  const isAt = (href: string) =>
    href === "/" ? page === "/" : page.startsWith(href.split("?")[0]);
  const [isOpen, setOpen] = useState(BEHIND_MORE.some((name) => isAt(`/${name}`)));
  const link = (name: string, href = `/${name}`) => (
    <a key={name} href={href} aria-current={isAt(href) ? "page" : undefined}>
      {t(`nav.${name}`)}
    </a>
  );
  const club = currentLogin.value?.pupilOf;
  if (club) {
    return (
      <nav>
        {link("games", "/")}
        {link("class", `/clubs/${club}`)}
        {link("bots", "/ladder")}
        <Button kind="small" onPress={changePlayer}>
          {t("code.change")}
        </Button>
      </nav>
    );
  }
  const isLoggedIn = Boolean(currentLogin.value);
  return (
    <nav>
      {isLoggedIn && link("games", "/")}
      {link("lobby")}
      <button class="more" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {t("nav.more")}
      </button>
      <div class="more-links">{BEHIND_MORE.map((name) => link(name))}</div>
      {isLoggedIn ? link("settings") : link("log_in", withNext("/login"))}
      {!isLoggedIn && isRegistrationOpen() && link("sign_up", withNext("/signup"))}
    </nav>
  );
}

export const Footer = () => (
  <>
    <p>{t("site.credit")}</p>
    {contact() && <p>{t("site.contact", { contact: contact() })}</p>}
    <p>
      {currentLogin.value?.pupilOf ? (
        <a href="/settings">{t("nav.settings")}</a>
      ) : (
        <a href="/leaderboard">{t("leaders.title")}</a>
      )}{" "}
      · <a href="/puzzle">{t("puzzle.link")}</a> · <a href="/rules">{t("nav.rules")}</a> ·{" "}
      <a href="/privacy">{t("kept.link")}</a> · <a href="/api/v1/docs">API</a>
    </p>
  </>
);

export const Connection = () => connectionProblem.value;

export const Overlays = () => (
  <>
    <div class="toasts">
      <p id="toast" role="status">
        {toastText.value || null}
      </p>
    </div>
    <div class="visually-hidden" role="log">
      {announcements.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
    <ReportDialog />
  </>
);
