// My clubs, the open ones, and the form for a new one.

import { session } from "../account/session.js";
import type { Api, Club } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { go, useQueryParameter } from "../app/navigation.ts";
import { Title } from "../app/title.tsx";
import { change } from "../store/change.ts";
import { readPages } from "../store/read.ts";
import { LinkButton } from "../ui/buttons.tsx";
import { optionsOf, Radios, TextField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Actions, Hint, List, useSettled } from "../ui/parts.tsx";
import { ClubBadges, DetailFields } from "./parts.tsx";

export function ClubsPage() {
  const search = useQueryParameter("q");
  const q = useSettled(search.value) || undefined;
  return (
    <div class="stack">
      <div class="page-top">
        <Title>{t("nav.clubs")}</Title>
        <Actions>
          <LinkButton href="/classes/new">{t("class.new")}</LinkButton>
          <LinkButton href="/clubs/new" kind="primary">
            {t("clubs.new")}
          </LinkButton>
        </Actions>
      </div>
      <p>{t("clubs.about")}</p>
      <List
        list={session() && readPages("GET /clubs", { mine: true })}
        title={t("clubs.mine")}
        empty={t("clubs.none_mine")}
        class="tiles"
      >
        {clubTile}
      </List>
      <section>
        <h2>{t("clubs.open")}</h2>
        <div class="club-search">
          <TextField
            field={search}
            label={t("clubs.search")}
            type="search"
            required={false}
            maxLength={60}
          />
        </div>
        <List
          list={readPages("GET /clubs", { q, limit: 24 })}
          empty={q ? t("clubs.none_found") : t("clubs.none_open")}
          keep={(club) => q || !club.role}
          class="tiles"
        >
          {clubTile}
        </List>
      </section>
    </div>
  );
}

const clubTile = (club: Club) => (
  <li key={club.id} class="tile club-tile">
    <div class="tile-text">
      <h3>
        <a href={`/clubs/${club.id}`}>{club.name}</a>
      </h3>
      <ClubBadges club={club} />
      {club.description && <p class="hint club-excerpt">{club.description}</p>}
    </div>
  </li>
);

export function NewClubPage() {
  const form = useForm("club", {
    name: "",
    description: "",
    visibility: "private" as Api["Visibility"],
  });
  const create = async () =>
    go(`/clubs/${(await change("POST /clubs", form.values, { resend: true })).id}`);
  const kinds = optionsOf(["private", "public"] as const, (kind) => t(`clubs.choice.${kind}`));
  return (
    <div class="stack medium">
      <Title>{t("clubs.new")}</Title>
      <section class="panel">
        <Form form={form} submit={t("clubs.submit")} onSubmit={create}>
          <DetailFields fields={form.fields} />
          <Radios field={form.fields.visibility} label={t("clubs.who")} options={kinds} />
          <Hint>{t("clubs.who_hint")}</Hint>
        </Form>
      </section>
    </div>
  );
}
