// The organisers' page: the link, the members, the name, and closing.

import type { ComponentType } from "preact";

import { session } from "../account/session.js";
import type { Api, Club } from "../api/types.ts";
import { sentences, t } from "../app/i18n.ts";
import { go, type PageProps, Redirect } from "../app/navigation.ts";
import { chatModes } from "../game/options.tsx";
import { BanList } from "../people/bans.tsx";
import { PlayerName } from "../people/names.tsx";
import { change, changeOnce } from "../store/change.ts";
import { readAll, readPages } from "../store/read.ts";
import { Button } from "../ui/buttons.tsx";
import { ConfirmButton } from "../ui/dialogs.tsx";
import { Radios } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Actions, Badge, Hint, List, Panel, type Parent, Row } from "../ui/parts.tsx";
import { date } from "../ui/time.js";
import { ClubTitle, DetailFields, InviteLink, organises, RoleBadge, WithClub } from "./parts.tsx";

export const ForOrganisers = ({
  id,
  Page,
}: {
  id: string;
  Page: ComponentType<{ club: Club }>;
}) => (
  <WithClub id={id}>
    {(club) => (club && organises(club) ? <Page club={club} /> : <Redirect to={`/clubs/${id}`} />)}
  </WithClub>
);

export const ManageClubPage = ({ id }: PageProps) => <ForOrganisers id={id} Page={Manage} />;

function Manage({ club }: { club: Club }) {
  const { id: club_id, name, description } = club;
  const form = useForm("details", { name, description });
  const save = () =>
    change("PATCH /clubs/{club_id}", { club_id, ...form.changes, expected: form.expected });
  const renew = () => change("POST /clubs/{club_id}/renew-invite", { club_id }, { resend: true });
  return (
    <div class="stack medium">
      <ClubTitle club={club}>{t("club.manage")}</ClubTitle>
      <Panel title={t("club.inviting")}>
        <InviteLink club={club} />
        <Hint>{t(`club.link_hint.${club.visibility}`)}</Hint>
        <Actions>
          <ConfirmButton question={t("club.renew_question")} onPress={renew}>
            {t("club.renew")}
          </ConfirmButton>
        </Actions>
      </Panel>
      <Panel title={t("club.members")}>
        <Hint>{t("club.roles_hint")}</Hint>
        <List
          list={readAll("GET /clubs/{club_id}/members", { club_id, limit: 200 })}
          keep={({ pupil }) => !pupil}
        >
          {(member) => <MemberRow key={member.player} club={club} member={member} />}
        </List>
      </Panel>
      <BanList
        about={t("bans.about_club")}
        list={readPages("GET /clubs/{club_id}/bans", { club_id })}
        send={(method, username) =>
          change(`${method} /clubs/{club_id}/bans/{username}`, { club_id, username })
        }
      />
      <Panel title={t("club.details")}>
        <Form form={form} submit={t("common.save")} isSetting onSubmit={save}>
          <DetailFields fields={form.fields} />
        </Form>
      </Panel>
      <ChatPanel club={club} />
      {club.role === "owner" && <ClosingPanel club={club} />}
    </div>
  );
}

export function ChatPanel({ club: { id: club_id, chat }, children }: Parent & { club: Club }) {
  const form = useForm("chat", { chat });
  const save = () =>
    change("PATCH /clubs/{club_id}", { club_id, ...form.changes, expected: form.expected });
  return (
    <Panel title={t("club.chat")}>
      <Form form={form} submit={t("club.chat_save")} kind="quiet" isSetting onSubmit={save}>
        <Radios field={form.fields.chat} label={t("club.chat_most")} options={chatModes()} />
      </Form>
      {children}
    </Panel>
  );
}

function ClosingPanel({ club: { id: club_id, pupil_count: count } }: { club: Club }) {
  const closing = (label: string, pupils?: Api["PupilsFate"]) => (
    <ConfirmButton
      question={sentences(t("club.close_question"), pupils && t(`class.fate.${pupils}`))}
      onPress={() =>
        changeOnce("DELETE /clubs/{club_id}", { club_id, pupils }, ["not_found"]).then(() =>
          go("/clubs"),
        )
      }
    >
      {label}
    </ConfirmButton>
  );
  return (
    <Panel title={t("club.close")}>
      <p>{t("club.close_hint")}</p>
      {count ? (
        (["delete", "release"] as const).map((fate) => (
          <div key={fate} class="stack">
            <p>{t(`class.fate.${fate}`)}</p>
            <Actions>{closing(t(`class.close.${fate}`), fate)}</Actions>
          </div>
        ))
      ) : (
        <Actions>{closing(t("club.close"))}</Actions>
      )}
    </Panel>
  );
}

function MemberRow({ club, member }: { club: Club; member: Api["Member"] }) {
  const { player: name, role, guest, bot, joined_at } = member;
  const path = { club_id: club.id, username: name };
  const [isOwner, isOther] = [club.role === "owner", name !== session()?.username];
  const mayGiveRole = isOwner && isOther && !guest;
  // After a handover whose answer was lost, the repeat comes from one who is no longer the owner.
  const give = (to: Api["ClubRole"]) =>
    changeOnce("PATCH /clubs/{club_id}/members/{username}", { ...path, role: to }, ["not_owner"]);
  const remove = () =>
    changeOnce("DELETE /clubs/{club_id}/members/{username}", path, ["not_found"]);
  const details = (
    <>
      {" "}
      <RoleBadge role={role} />
      {guest && <Badge>{t("club.guest")}</Badge>}
      <Hint>{t("club.joined", { date: date(joined_at) })}</Hint>
    </>
  );
  return (
    <Row title={<PlayerName name={name} isBot={bot} />} details={details}>
      {mayGiveRole && (
        <Button kind="small" onPress={() => give(role === "member" ? "organiser" : "member")}>
          {role === "member" ? t("club.promote") : t("club.demote")}
        </Button>
      )}
      {mayGiveRole && role !== "member" && (
        <ConfirmButton
          kind="small"
          question={t("club.hand_over_question", { name })}
          onPress={() => give("owner")}
        >
          {t("club.hand_over")}
        </ConfirmButton>
      )}
      {isOther && (isOwner || role === "member") && (
        <ConfirmButton kind="small" question={t("club.remove_question", { name })} onPress={remove}>
          {t("club.remove")}
        </ConfirmButton>
      )}
    </Row>
  );
}
