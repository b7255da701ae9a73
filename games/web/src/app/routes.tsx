// The server reads paths.json too, so the paths are in Django's syntax.

import type { ComponentType } from "preact";

import { ClosedSitePage } from "../account/closed-site.tsx";
import { CodePage } from "../account/code-page.tsx";
import { LogInPage, SignUpPage } from "../account/entry-pages.tsx";
import { ForgotPage, ResetPage, VerifyPage } from "../account/link-pages.tsx";
import { session } from "../account/session.js";
import { MyGamesPage } from "../home/my-games.tsx";
import { StartPage } from "../home/start.tsx";
import { WelcomePage } from "../home/welcome.tsx";
import { InboxPage } from "../inbox/page.tsx";
import { LadderPage } from "../ladder/page.tsx";
import { NewTablePage } from "../lobby/new-table.tsx";
import { LobbyPage } from "../lobby/page.tsx";
import { RulesPage } from "../rules/page.tsx";
import { watch } from "../store/store.ts";
import { GamePage } from "../table/page.tsx";
import { SeriesPage } from "../table/series.tsx";
import { splitPath } from "./addresses.js";
import { type PageProps, Redirect } from "./navigation.ts";
import PATHS from "./paths.json" with { type: "json" };
import { isRegistrationOpen } from "./site.ts";

type Page = ComponentType<PageProps>;
type Name = keyof typeof PATHS | "home";

/** For a page that is left out of the first download. */
function later(name: keyof typeof import("./later-pages.ts")): Page {
  // A failure is remembered by the browser. It is an upgrade, or no connection.
  const load = () => import("./later-pages.ts").catch(() => void location.reload());
  const source = { load, isChangedBy: () => false, pollIn: () => false as const, isFixed: true };
  return (props) => {
    const Later = watch("later pages", () => source).data?.[name];
    return Later && <Later {...props} />;
  };
}

const PAGES: Record<Name, Page> = {
  home: () => (session() ? <MyGamesPage /> : <WelcomePage />),
  signUp: SignUpPage,
  logIn: LogInPage,
  code: CodePage,
  forgot: ForgotPage,
  reset: ResetPage,
  verify: VerifyPage,
  start: StartPage,
  lobby: LobbyPage,
  inbox: InboxPage,
  newTable: NewTablePage,
  ladder: LadderPage,
  game: GamePage,
  series: SeriesPage,
  rules: RulesPage,
  leaderboard: later("LeaderboardPage"),
  oneDevice: later("OneDevicePage"),
  replay: later("ReplayPage"),
  clubs: later("ClubsPage"),
  newClub: later("NewClubPage"),
  club: later("ClubPage"),
  manageClub: later("ManageClubPage"),
  class: later("ClassPage"),
  newClass: later("NewClassPage"),
  puzzle: later("PuzzlePage"),
  privacy: later("PrivacyPage"),
  clubTable: later("ClubTablePage"),
  profile: later("ProfilePage"),
  people: later("PeoplePage"),
  tournaments: later("TournamentsPage"),
  newTournament: later("NewTournamentPage"),
  tournament: later("TournamentPage"),
  settings: later("SettingsPage"),
  settingsSection: later("SettingsPage"),
};

const NEED_LOGIN: Name[] = [
  "start",
  "inbox",
  "newTable",
  "ladder",
  "newClub",
  "manageClub",
  "clubTable",
  "class",
  "newClass",
  "newTournament",
  "settings",
  "settingsSection",
];

// They show nobody, so a site that is not open has them too.
const FOR_ANY_VISITOR: Name[] = [
  ...(["home", "rules", "privacy", "puzzle"] as const),
  ...(["signUp", "logIn", "code", "forgot", "reset", "verify"] as const),
];

const NOT_FOR_PUPILS: Name[] = [
  ...(["lobby", "leaderboard", "people", "oneDevice"] as const),
  ...(["clubs", "newClub", "newClass", "newTournament"] as const),
];

function pageFor(name: Name): Page {
  const login = session();
  if (login?.pupilOf && NOT_FOR_PUPILS.includes(name)) {
    return () => <Redirect to={`/clubs/${login.pupilOf}`} />;
  }
  const isShown = login || isRegistrationOpen() || FOR_ANY_VISITOR.includes(name);
  return isShown ? PAGES[name] : ClosedSitePage;
}

export function matchRoute(address: string) {
  for (const [name, path] of Object.entries({ home: "", ...PATHS }) as [Name, string][]) {
    const pattern = path.replace(/<slug:\w+>/, "(\\w+)").replace(/<str:\w+>/, "([^/]+)");
    const match = splitPath(address).page.match(`^/${pattern}$`);
    if (match) return { Page: pageFor(name), id: match[1], needsLogin: NEED_LOGIN.includes(name) };
  }
}
