// The organisers' page about a club's pupils.

import { useState } from "preact/hooks";

import { serverNow } from "../api/requests.ts";
import type { Api, Club } from "../api/types.ts";
import { listOf, t } from "../app/i18n.ts";
import type { PageProps } from "../app/navigation.ts";
import { ChatPanel, ForOrganisers } from "../clubs/manage-page.tsx";
import { ClubTitle } from "../clubs/parts.tsx";
import { read, readAll } from "../store/read.ts";
import { LinkButton } from "../ui/buttons.tsx";
import { ConfirmButton } from "../ui/dialogs.tsx";
import { Actions, Hint, List, Panel, Row } from "../ui/parts.tsx";
import { dateAndTime } from "../ui/time.js";
import { Cards } from "./cards.tsx";
import { ListForm } from "./list-form.tsx";
import { newCard, PupilRow } from "./pupil.tsx";

export const ClassPage = ({ id }: PageProps) => <ForOrganisers id={id} Page={Class} />;

function Class({ club }: { club: Club }) {
  const club_id = club.id;
  const pupils = readAll("GET /clubs/{club_id}/pupils", { club_id, limit: 200 });
  const talks = read("GET /clubs/{club_id}/talk", { club_id });
  const [cards, setCards] = useState<Api["LoginCard"][]>([]);
  if (cards.length) return <Cards club={club} cards={cards} onDone={() => setCards([])} />;
  if (!pupils) return null;

  const absent = pupils.results.filter((pupil) => !pupil.seen_at);
  async function replaceUnused() {
    const made: Api["LoginCard"][] = [];
    try {
      for (const { username } of absent) made.push(await newCard(club_id, username));
    } finally {
      setCards(made);
    }
  }
  const count = pupils.results.length;
  return (
    <div class="stack medium">
      <ClubTitle club={club}>{t("class.pupils")}</ClubTitle>
      {count > 0 && (
        <>
          <Actions>
            <LinkButton href={`/tournaments/new?club=${club_id}`} kind="primary">
              {t("tournaments.new")}
            </LinkButton>
            <LinkButton href={`/clubs/${club_id}/table`}>{t("club.table.title")}</LinkButton>
          </Actions>
          <Panel title={t("class.attendance", { seen: count - absent.length, all: count })}>
            <List list={{ results: byLongestWait(pupils.results) }}>
              {(pupil) => (
                <PupilRow key={pupil.username} club_id={club_id} pupil={pupil} show={setCards} />
              )}
            </List>
            <Actions>
              {absent.length > 1 && (
                <ConfirmButton
                  kind="quiet"
                  question={t("class.replace_unused_question")}
                  onPress={replaceUnused}
                >
                  {t("class.replace_unused")}
                </ConfirmButton>
              )}
            </Actions>
          </Panel>
          <ChatPanel club={club}>
            <Hint>{t("class.talk_hint")}</Hint>
            <List list={talks}>{talkRow}</List>
          </ChatPanel>
        </>
      )}
      <Panel title={t("class.add")}>
        <ListForm club_id={club_id} show={setCards} />
      </Panel>
    </div>
  );
}

const STALLING_MS = 60_000;

/** Those who hold a game up come first. The rest stay in order of name, and so in their places. */
function byLongestWait(pupils: Api["Pupil"][]): Api["Pupil"][] {
  const latest = serverNow() - STALLING_MS;
  const since = ({ turns }: Api["Pupil"]) =>
    Math.min(Date.parse(turns[0]?.since) || latest, latest);
  return pupils.toSorted((one, other) => since(one) - since(other));
}

const talkRow = ({ game, players, messages, typed, at }: Api["Talk"]) => (
  <Row
    key={game}
    title={listOf(players)}
    details={<Hint>{t("class.talk", { time: dateAndTime(at), messages, typed })}</Hint>}
  >
    <LinkButton href={`/games/${game}`} kind="small">
      {t("class.read")}
    </LinkButton>
  </Row>
);
