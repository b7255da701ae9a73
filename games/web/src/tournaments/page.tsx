// A tournament's own page. It follows the tournament from the first entry to the podium.

import { useState } from "preact/hooks";

import type { Tournament } from "../api/types.ts";
import { withQuery } from "../app/addresses.js";
import { t } from "../app/i18n.ts";
import { MissingPage } from "../app/messages.tsx";
import type { PageProps } from "../app/navigation.ts";
import { Title } from "../app/title.tsx";
import { QrCode } from "../art/qr-code.tsx";
import { Badges } from "../game/options.tsx";
import { useStream } from "../live/watching.ts";
import { read } from "../store/read.ts";
import { Button } from "../ui/buttons.tsx";
import { Actions, classes, Copyable, Hint, Panel } from "../ui/parts.tsx";
import { OwnPart, Tools } from "./controls.tsx";
import { Rounds } from "./rounds.tsx";
import { Podium, Standings } from "./standings.tsx";
import { describeState, describeTournament, isOpen } from "./tile.tsx";

export function TournamentPage({ id, query }: PageProps) {
  const invite = query.get("invite") ?? undefined;
  const tournament = read("GET /tournaments/{tournament_id}", { tournament_id: id, invite });
  const [isProjected, setProjected] = useState(false);
  useStream(
    { tournament: id },
    {
      path: withQuery(`/tournaments/${id}/stream`, { invite }),
      isDone: !tournament || !isOpen(tournament),
      pollMs: 3000 + 40 * (tournament?.standings.length ?? 0),
    },
  );
  if (!tournament) return tournament === null && <MissingPage kind="tournament" invite={invite} />;
  const { name, status, club, rounds } = tournament;
  return (
    <div class={classes("stack tournament", isProjected && "projected")} data-status={status}>
      <div class="page-top">
        <div class="tournament-heading">
          <Title>{name}</Title>
          <p class="lead" role="status">
            {describeState(tournament)}
          </p>
          <Badges texts={describeTournament(tournament)}>
            {club && <a href={`/clubs/${club}`}>{t("tournament.club")}</a>}
          </Badges>
        </div>
        <Actions>
          <Button onPress={() => setProjected(!isProjected)}>
            {isProjected ? t("tournament.projector_off") : t("tournament.projector_on")}
          </Button>
        </Actions>
      </div>
      <OwnPart tournament={tournament} invite={invite} />
      {status === "finished" && <Podium tournament={tournament} />}
      <div class="tournament-columns">
        <div class="stack">
          {status === "waiting" && <Invitation tournament={tournament} />}
          {rounds.length > 0 && <Rounds tournament={tournament} />}
        </div>
        <Standings tournament={tournament} isProjected={isProjected} />
      </div>
      <Tools tournament={tournament} />
    </div>
  );
}

/** The QR code and the link by which players come. */
function Invitation({ tournament: { id, visibility, club, invite } }: { tournament: Tournament }) {
  const mayShare = visibility === "public" || club || invite;
  const code = mayShare && read("GET /tournaments/{tournament_id}/qr-code", { tournament_id: id });
  if (!code) return null;
  return (
    <Panel class="tournament-invitation" title={t("tournament.scan")}>
      {club && <Hint>{t("tournament.members_only")}</Hint>}
      <QrCode rows={code.rows} label={t("tournament.qr_code")} />
      <Copyable label={t("tournament.link")} value={code.url} />
    </Panel>
  );
}
