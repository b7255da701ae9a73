// The pages that a first game does not need. They are one download, made when one is opened.

export { NewClassPage } from "../classes/new-page.tsx";
export { ClassPage } from "../classes/page.tsx";
export { ClubsPage, NewClubPage } from "../clubs/list-page.tsx";
export { ManageClubPage } from "../clubs/manage-page.tsx";
export { ClubPage } from "../clubs/page.tsx";
export { ClubTablePage } from "../clubs/table-page.tsx";
export { OneDevicePage } from "../one-device/page.tsx";
export { PeoplePage } from "../people/page.tsx";
export { ProfilePage } from "../people/profile.tsx";
export { PrivacyPage } from "../privacy/page.tsx";
export { PuzzlePage } from "../puzzle/page.tsx";
export { LeaderboardPage } from "../ratings/leaderboard.tsx";
export { ReplayPage } from "../replay/page.tsx";
export { SettingsPage } from "../settings/page.tsx";
export { TournamentsPage } from "../tournaments/list-page.tsx";
export { NewTournamentPage } from "../tournaments/new-page.tsx";
export { TournamentPage } from "../tournaments/page.tsx";
