import { GuestNotice } from "../account/guests.tsx";
import { keptGuest, session } from "../account/session.js";
import type { Game } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { isPageShown } from "../app/navigation.ts";
import { Title } from "../app/title.tsx";
import { TowerPicture } from "../art/turtle.tsx";
import { gameTile } from "../game/tile.tsx";
import { isMyTurn, ownSeat } from "../game/view.ts";
import { party } from "../one-device/party.ts";
import { readAll, readPages } from "../store/read.ts";
import { isOpen, tournamentTile } from "../tournaments/tile.tsx";
import { LinkButton } from "../ui/buttons.tsx";
import { Actions, List, type Parent } from "../ui/parts.tsx";
import { DeviceLink } from "./start.tsx";

const OPEN = { open: true, limit: 200 };

function groupOf(game: Game) {
  if (!game.you) return "invitations";
  if (game.status === "waiting") return "waiting";
  if (isMyTurn(game)) return "my_turn";
  const state = ownSeat(game)?.state;
  return state === "playing" ? "their_turn" : state;
}

const deadline = (game: Game) => Date.parse(game.deadline ?? "") || Number.MAX_SAFE_INTEGER;

export function MyGamesPage() {
  const club = session()?.pupilOf;
  const guest = club ? null : keptGuest();
  const kept = guest && readAll("GET /games", OPEN, { login: guest });
  const open = readAll("GET /games", OPEN)?.results.toSorted((a, b) => deadline(a) - deadline(b));
  if (!open) return null;
  const group = (name: string) => open.filter((game) => groupOf(game) === name);
  const mine = group("my_turn");
  return (
    <div class="stack">
      <div class="page-top greeting">
        <Title>{t("games.hello", { name: session()?.username })}</Title>
        <LinkButton href="/start" kind={mine.length ? "quiet" : "primary"}>
          {t("start.title")}
        </LinkButton>
      </div>
      <Group title={t("games.my_turn", { count: mine.length })} games={mine}>
        {mine.length > 1 && (
          <LinkButton href={`/games/${mine[0].id}`} kind="primary">
            {t("games.next")}
          </LinkButton>
        )}
      </Group>
      <Group title={t("games.being_played")} games={group("away")} />
      <Group title={t("games.invitations")} games={group("invitations")} />
      {club && <ClassTournaments club={club} />}
      <Actions>{party().game && <DeviceLink />}</Actions>
      <Group title={t("guest.kept_games", { name: guest?.username })} games={kept?.results ?? []} />
      <Group title={t("games.their_turn")} games={group("their_turn")} />
      <Group title={t("games.waiting")} games={group("waiting")} />
      <Group title={t("games.resigned")} games={group("resigned")} />
      {!open.length && !kept?.results.length && (
        <section class="panel message">
          <TowerPicture colours={["blue", "yellow", "red"]} />
          <p>{t("games.none")}</p>
        </section>
      )}
      <GuestNotice />
      {isPageShown.value && <TheRest />}
    </div>
  );
}

const Group = ({ title, games, children }: Parent & { title: string; games: Game[] }) =>
  games.length > 0 && (
    <section>
      <div class="page-top">
        <h2>{title}</h2>
        {children}
      </div>
      <ul class="tiles">{games.map(gameTile)}</ul>
    </section>
  );

const ClassTournaments = ({ club }: { club: string }) => (
  <List
    list={readPages("GET /tournaments", { club, limit: 12 })}
    title={t("class.tournaments")}
    class="tiles"
    keep={isOpen}
  >
    {tournamentTile}
  </List>
);

const TheRest = () => (
  <>
    <List
      list={session()?.pupilOf ? null : readPages("GET /tournaments", { mine: true, limit: 12 })}
      title={t("tournaments.mine")}
      class="tiles"
      keep={isOpen}
    >
      {tournamentTile}
    </List>
    {(["finished", "aborted"] as const).map((status) => (
      <List
        key={status}
        list={readPages("GET /games", { mine: true, status, limit: 6 })}
        title={t(`games.past.${status}`)}
        class="tiles"
      >
        {gameTile}
      </List>
    ))}
  </>
);
