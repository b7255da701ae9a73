// A club's own page. To someone who has only its link, a private club shows just its details.

import { WaysToJoin } from "../account/guests.tsx";
import { session } from "../account/session.js";
import type { Api, Club } from "../api/types.ts";
import { sentences, t } from "../app/i18n.ts";
import { MissingPage } from "../app/messages.tsx";
import { go, type PageProps, redirect } from "../app/navigation.ts";
import { Title } from "../app/title.tsx";
import { ReportButton } from "../people/report.tsx";
import { changeOnce } from "../store/change.ts";
import { read } from "../store/read.ts";
import { Button, LinkButton } from "../ui/buttons.tsx";
import { ConfirmButton } from "../ui/dialogs.tsx";
import { Actions, classes, Hint } from "../ui/parts.tsx";
import { ClubBadges, InviteLink, organises } from "./parts.tsx";
import { ClubSections } from "./sections.tsx";

export function ClubPage({ id, query }: PageProps) {
  const invite = query.get("invite") ?? undefined;
  const club = read("GET /clubs/{club_id}", { club_id: id, invite });
  if (!club) return club === null && <MissingPage kind="club" invite={invite} />;
  const seesAll = club.role !== null || club.visibility === "public";
  return (
    <div class={classes("stack", !seesAll && "medium")}>
      <section class="panel">
        <Title>{club.name}</Title>
        <ClubBadges club={club} />
        {club.description && <p class="club-description">{club.description}</p>}
        {/* Inviting is the next step for whoever has just made it. */}
        {club.invite && club.member_count === 1 && <InviteLink club={club} />}
        {club.role ? <ForMember club={club} /> : <ForVisitor club={club} invite={invite} />}
      </section>
      {seesAll ? <ClubSections id={id} /> : <Hint>{t("club.join_to_see")}</Hint>}
      <Actions>
        {club.role && !session()?.pupilOf && <LeaveButton club={club} role={club.role} />}
        {seesAll && session() && club.role !== "owner" && <ReportButton subject={{ club: id }} />}
      </Actions>
    </div>
  );
}

const ForMember = ({ club }: { club: Club }) => (
  <Actions>
    <LinkButton href={`/new?club=${club.id}`} kind="primary">
      {t("new.title")}
    </LinkButton>
    {organises(club) && (
      <>
        {club.visibility === "private" && (
          <LinkButton href={`/clubs/${club.id}/class`}>{t("class.pupils")}</LinkButton>
        )}
        <LinkButton href={`/tournaments/new?club=${club.id}`}>{t("tournaments.new")}</LinkButton>
        <LinkButton href={`/clubs/${club.id}/table`}>{t("club.table.title")}</LinkButton>
        <LinkButton href={`/clubs/${club.id}/manage`}>{t("club.manage")}</LinkButton>
      </>
    )}
  </Actions>
);

function ForVisitor({ club: { id, visibility }, invite }: { club: Club; invite?: string }) {
  if (!session()) {
    return (
      <WaysToJoin
        place={{ kind: "clubs", id, invite }}
        asGuest={visibility === "private" && t("club.join")}
      />
    );
  }
  async function join() {
    await changeOnce("POST /clubs/{club_id}/join", { club_id: id, invite }, ["already_member"]);
    redirect(`/clubs/${id}`);
  }
  return (
    <Actions>
      <Button kind="primary" onPress={join}>
        {t("club.join")}
      </Button>
    </Actions>
  );
}

function LeaveButton({ club, role }: { club: Club; role: Api["ClubRole"] }) {
  async function leave() {
    const input = { club_id: club.id, expected: { role } };
    await changeOnce("POST /clubs/{club_id}/leave", input, ["not_member", "not_found"]);
    go("/clubs");
  }
  const question = sentences(
    t("club.leave_question"),
    club.visibility === "private" && t("club.leave_private"),
    club.pupil_count > 0 && t("class.leaving"),
    role === "owner" && !club.pupil_count && t("club.leave_owner"),
  );
  return (
    <ConfirmButton question={question} onPress={leave}>
      {t("club.leave")}
    </ConfirmButton>
  );
}
