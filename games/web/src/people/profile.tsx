import { session } from "../account/session.js";
import type { Api } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { NotFoundPage } from "../app/messages.tsx";
import type { PageProps } from "../app/navigation.ts";
import { Title } from "../app/title.tsx";
import { TurtlePicture } from "../art/turtle.tsx";
import { GameTile } from "../game/tile.tsx";
import { RatingPanel } from "../ratings/panel.tsx";
import { read, readPages } from "../store/read.ts";
import { Button, download } from "../ui/buttons.tsx";
import { ConfirmButton } from "../ui/dialogs.tsx";
import { Actions, Badge, Hint, List } from "../ui/parts.tsx";
import { date } from "../ui/time.js";
import { BotBadge } from "./names.tsx";
import { Relations } from "./page.tsx";
import { readNames, setBlocked } from "./relations.ts";
import { ReportButton } from "./report.tsx";

const FIGURES = ["games", "wins", "losses", "leaves", "timeouts", "no_shows"] as const;

export function ProfilePage({ id }: PageProps) {
  const player = read("GET /players/{username}", { username: decodeURIComponent(id) });
  if (!player) return player === null && <NotFoundPage />;
  const { username } = player;
  const games = readPages("GET /games", { player: username, status: "finished", limit: 6 });
  const save = () =>
    download("GET /players/{username}/export", { username }, "turtlerace-games.ndjson");
  return (
    <div class="stack medium">
      <section class="panel message">
        <TurtlePicture colour="green" />
        <Record player={player} />
        {session() && session()?.username !== username && <WithMe player={player} />}
      </section>
      {!player.pupil_of && <RatingPanel player={player} />}
      <List
        list={games}
        title={t("profile.past_games")}
        empty={t("profile.no_games")}
        class="tiles"
      >
        {(game) => (
          <GameTile
            key={game.id}
            game={game}
            own={game.seats.find((seat) => seat.player === username)}
          />
        )}
      </List>
      <Actions>
        {Boolean(games?.results.length) && <Button onPress={save}>{t("profile.download")}</Button>}
      </Actions>
    </div>
  );
}

const Record = ({ player }: { player: Api["Profile"] }) => (
  <>
    <Title>{player.username}</Title>
    <Hint>{t("profile.joined", { date: date(player.joined_at) })}</Hint>
    <p class="badges">
      {player.bot && <BotBadge />}
      {player.pupil_of && <Badge>{t("class.pupil")}</Badge>}
      {player.guest && <Badge>{t("people.guest")}</Badge>}
      {player.vacation_until && (
        <Badge>{t("seat.vacation", { date: date(player.vacation_until) })}</Badge>
      )}
    </p>
    <dl class="figures record">
      {FIGURES.map((name) => (
        <div key={name}>
          <dt>{t(`profile.figure.${name}`)}</dt>
          <dd>{player[name]}</dd>
        </div>
      ))}
    </dl>
  </>
);

function WithMe({ player }: { player: Api["Profile"] }) {
  const name = player.username;
  const record = read("GET /players/{username}/head-to-head", { username: name });
  const isBlocked = readNames("GET /me/blocks")?.includes(name);
  const values = { count: record?.games, mine: record?.behind, theirs: record?.ahead };
  return (
    <div class="stack player-actions">
      {record?.games ? (
        <p>{t("profile.against_me", values)}</p>
      ) : (
        <Hint>{t("profile.never_met")}</Hint>
      )}
      {isBlocked && <Hint>{t("people.is_blocked", { name })}</Hint>}
      <Actions>
        {!isBlocked && <Relations player={player} />}
        <ConfirmButton
          kind={isBlocked ? "quiet" : "danger"}
          question={isBlocked ? "" : t("people.block_question", { name })}
          onPress={() => setBlocked(name, !isBlocked)}
        >
          {isBlocked ? t("people.unblock") : t("people.block")}
        </ConfirmButton>
        <ReportButton subject={{ player: name }} />
      </Actions>
    </div>
  );
}
