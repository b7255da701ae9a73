import { session } from "../account/session.js";
import type { Api, Club, Colour } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { go, type PageProps } from "../app/navigation.ts";
import { ClubTitle, WatchersField, WithClub } from "../clubs/parts.tsx";
import {
  applicable,
  Choice,
  COMMON_OPTIONS,
  OptionFields,
  OwnTurtleField,
  SINGLE_TABLE_OPTIONS,
} from "../game/options.tsx";
import { COLOURS } from "../game/track.js";
import { BOT_LEVELS, SEAT_COUNTS } from "../game/view.ts";
import { change } from "../store/change.ts";
import { showError } from "../ui/feedback.ts";
import { optionsOf, Radios, Select } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Hint } from "../ui/parts.tsx";
import { invite } from "../waiting/host.tsx";
import { describeLength } from "./length.ts";

export const NewTablePage = ({ query }: PageProps) => (
  <WithClub id={session()?.pupilOf ?? query.get("club")}>
    {(club) => <NewTable club={club} invited={query.get("invite")} />}
  </WithClub>
);

function NewTable({ club, invited }: { club?: Club; invited: string | null }) {
  const form = useForm(`table ${club?.id}`, {
    ...COMMON_OPTIONS,
    ...SINGLE_TABLE_OPTIONS,
    visibility: club?.visibility ?? "private",
    rated: false,
    fill_after_seconds: null as number | null,
    seats: 2,
    rivals: Array<Api["BotLevel"] | null>(SEAT_COUNTS.length).fill(null),
    turtle: null as Colour | null,
  });
  const { fields, values } = form;
  const { rivals, turtle, ...options } = applicable(values);
  const chosen = rivals.slice(0, values.seats - 1);
  const people = 1 + chosen.filter((level) => level === null).length;

  async function create() {
    const bots = chosen.filter((level) => level !== null);
    const table = { ...options, bots, club: club?.id, turtle: values.open_turtles ? turtle : null };
    const { id } = await change("POST /games", table, { resend: true });
    // The table exists by now, so a refusal must not keep the player from it.
    if (invited) await invite(id, invited).catch(showError);
    go(`/games/${id}`);
  }
  const levels = optionsOf([null, ...BOT_LEVELS], (level) =>
    level ? t(`bot.${level}`) : t("new.person"),
  );
  return (
    <div class="stack medium">
      <ClubTitle club={club}>{t("new.title")}</ClubTitle>
      <section class="panel">
        <Form form={form} submit={t("new.submit")} onSubmit={create}>
          {invited && <Hint>{t("people.inviting", { name: invited })}</Hint>}
          <Radios
            field={fields.seats}
            label={t("new.seats")}
            options={optionsOf(SEAT_COUNTS, String)}
          />
          <div class="columns">
            {chosen.map((value, index) => (
              <Select
                key={index}
                field={{
                  name: "rival",
                  value,
                  set: (level) => fields.rivals.set(rivals.with(index, level)),
                }}
                label={t("new.seat", { number: index + 2 })}
                options={levels}
              />
            ))}
          </div>
          <OptionFields
            fields={fields}
            afterFlags={
              values.open_turtles && <OwnTurtleField field={fields.turtle} turtles={COLOURS} />
            }
          >
            {club && <Hint>{t("club.new_table_hint")}</Hint>}
            {club ? (
              <WatchersField club={club} field={fields.visibility} />
            ) : (
              <Choice field={fields.visibility} values={["public", "private"]} />
            )}
          </OptionFields>
          <p class="hint" role="status">
            {describeLength(people, values.seats, values.turn_seconds, values.series_length || 1)}
          </p>
        </Form>
      </section>
    </div>
  );
}
