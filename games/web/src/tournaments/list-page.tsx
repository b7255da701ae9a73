// My tournaments, and those that I may enter or watch.

import { session } from "../account/session.js";
import { t } from "../app/i18n.ts";
import { Title } from "../app/title.tsx";
import { readPages } from "../store/read.ts";
import { LinkButton } from "../ui/buttons.tsx";
import { List } from "../ui/parts.tsx";
import { tournamentTile } from "./tile.tsx";

export const TournamentsPage = () => (
  <div class="stack">
    <div class="page-top">
      <Title>{t("nav.tournaments")}</Title>
      {!session()?.pupilOf && (
        <LinkButton href="/tournaments/new" kind="primary">
          {t("tournaments.new")}
        </LinkButton>
      )}
    </div>
    <p>{t("tournaments.about")}</p>
    <List
      list={session() && readPages("GET /tournaments", { mine: true, limit: 12 })}
      title={t("tournaments.mine")}
      class="tiles"
    >
      {tournamentTile}
    </List>
    {(["waiting", "active", "finished"] as const).map((status) => (
      <List
        key={status}
        list={readPages("GET /tournaments", { status, limit: 12 })}
        title={t(`tournaments.${status}`)}
        empty={status === "waiting" ? t("tournaments.none_waiting") : undefined}
        keep={({ you }) => !you?.entered && !you?.organiser}
        class="tiles"
      >
        {tournamentTile}
      </List>
    ))}
  </div>
);
