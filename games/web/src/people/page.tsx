// Searching for players, and those whom I follow or have lately played.

import { session } from "../account/session.js";
import type { Api } from "../api/types.ts";
import { profilePath, withQuery } from "../app/addresses.js";
import { t } from "../app/i18n.ts";
import { useQueryParameter } from "../app/navigation.ts";
import { Title } from "../app/title.tsx";
import { readAll, readPages } from "../store/read.ts";
import { Button, LinkButton } from "../ui/buttons.tsx";
import { TextField } from "../ui/fields.tsx";
import { Actions, Badge, List, Panel, useSettled } from "../ui/parts.tsx";
import { PersonRow } from "./names.tsx";
import { readNames, setFollowed } from "./relations.ts";

export function PeoplePage() {
  const login = session();
  return (
    <div class="stack medium">
      <div class="page-top">
        <Title>{t("nav.people")}</Title>
        <Actions>
          <LinkButton href="/leaderboard" kind="small">
            {t("leaders.title")}
          </LinkButton>
          {login && (
            <LinkButton href={profilePath(login.username)} kind="small">
              {t("account.profile")}
            </LinkButton>
          )}
        </Actions>
      </div>
      <section class="panel">
        {login && !login.isGuest ? <Search /> : <p>{t("people.search_needs_account")}</p>}
      </section>
      {login && (
        <>
          <Panel title={t("people.following")}>
            <List
              list={readAll("GET /me/follows", { limit: 200 })}
              empty={t("people.none_followed")}
            >
              {row}
            </List>
          </Panel>
          <Panel title={t("people.played")}>
            <List list={readAll("GET /me/opponents", {})} empty={t("people.none_played")}>
              {row}
            </List>
          </Panel>
        </>
      )}
    </div>
  );
}

function Search() {
  const field = useQueryParameter("q");
  const q = useSettled(field.value);
  return (
    <>
      <TextField
        field={field}
        label={t("people.search")}
        hint={t("people.search_hint")}
        type="search"
        required={false}
        maxLength={30}
        autocomplete="off"
        autocapitalize="none"
      />
      <div role="status">
        <List
          list={q ? readPages("GET /players", { q, limit: 20 }) : null}
          empty={t("people.none_found")}
        >
          {row}
        </List>
      </div>
    </>
  );
}

const row = (person: Api["Person"]) => (
  <PersonRow key={person.username} person={person}>
    {person.username !== session()?.username && <Relations player={person} kind="small" />}
  </PersonRow>
);

/** The buttons that invite and follow a player, unless they are blocked. */
export function Relations(props: {
  player: Pick<Api["Person"], "username" | "pupil_of">;
  kind?: string;
}) {
  const { kind, player } = props;
  const name = player.username;
  const isFollowed = readNames("GET /me/follows")?.includes(name);
  if (readNames("GET /me/blocks")?.includes(name)) return <Badge>{t("people.blocked")}</Badge>;
  return (
    <>
      <LinkButton
        href={withQuery("/new", { invite: name, club: player.pupil_of })}
        kind={kind ?? "primary"}
      >
        {t("people.invite")}
      </LinkButton>
      <Button kind={kind} onPress={() => setFollowed(name, !isFollowed)}>
        {isFollowed ? t("people.unfollow") : t("people.follow")}
      </Button>
    </>
  );
}
