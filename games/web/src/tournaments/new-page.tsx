import { session } from "../account/session.js";
import type { Api, Club } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { MessagePage } from "../app/messages.tsx";
import { go, type PageProps, withNext } from "../app/navigation.ts";
import { ClubTitle, WatchersField, WithClub } from "../clubs/parts.tsx";
import { applicable, COMMON_OPTIONS, OptionFields } from "../game/options.tsx";
import { SEAT_COUNTS } from "../game/view.ts";
import { change } from "../store/change.ts";
import { LinkButton } from "../ui/buttons.tsx";
import { Checkbox, NumberField, optionsOf, Radios, Select, TextField } from "../ui/fields.tsx";
import { type Field, Form, useForm } from "../ui/form.tsx";
import { Hint } from "../ui/parts.tsx";
import { describeRepeat } from "./tile.tsx";

export const NewTournamentPage = ({ query }: PageProps) =>
  session()?.isGuest ? (
    <MessagePage title={t("tournaments.new")} text={t("tournament.new.no_guests")}>
      <LinkButton href={withNext("/signup")} kind="primary">
        {t("nav.sign_up")}
      </LinkButton>
    </MessagePage>
  ) : (
    <WithClub id={query.get("club")}>{(club) => <NewTournament club={club} />}</WithClub>
  );

function NewTournament({ club }: { club?: Club }) {
  const tables = useForm(`tables ${club?.id}`, { ...COMMON_OPTIONS, rated: false, seats: 4 });
  const form = useForm(`tournament ${club?.id}`, {
    name: "",
    format: "swiss" as Api["TournamentFormat"],
    rounds: 4 as number | null,
    starts_at: "",
    repeat_days: null as number | null,
    max_players: null as number | null,
    allows_bots: false,
    visibility: club?.visibility ?? "private",
  });
  const { fields, values } = form;
  const isSwiss = values.format === "swiss";

  async function create() {
    const wishes = {
      ...values,
      club: club?.id,
      options: applicable(tables.values),
      rounds: isSwiss ? values.rounds : null,
      starts_at: values.starts_at ? withOffset(values.starts_at) : null,
    };
    go(`/tournaments/${(await change("POST /tournaments", wishes, { resend: true })).id}`);
  }
  const formats = optionsOf(["swiss", "round_robin"] as const, (each) =>
    t(`tournament.format.${each}`),
  );
  const repeats = optionsOf([null, 1, 7, 14, 28], (days) =>
    days ? describeRepeat(days) : t("tournament.new.once"),
  );
  const audiences = optionsOf(["private", "public"] as const, (each) =>
    t(`tournament.new.visibility.${each}`),
  );
  return (
    <div class="stack medium">
      <ClubTitle club={club}>{t("tournaments.new")}</ClubTitle>
      <section class="panel">
        <Form form={form} submit={t("tournament.new.submit")} onSubmit={create}>
          <TextField field={fields.name} label={t("tournament.new.name")} maxLength={80} />
          <Radios field={fields.format} label={t("tournament.new.format")} options={formats} />
          <Hint>{t(`tournament.new.about.${values.format}`)}</Hint>
          <Radios
            field={tables.fields.seats}
            label={t("tournament.new.seats")}
            options={optionsOf(SEAT_COUNTS, String)}
          />
          <OptionFields
            fields={tables.fields}
            beside={
              isSwiss && (
                <NumberField
                  field={fields.rounds}
                  label={t("tournament.new.rounds")}
                  min={1}
                  max={15}
                />
              )
            }
            more={
              <>
                <Checkbox field={fields.allows_bots} label={t("tournament.new.allows_bots")} />
                <NumberField
                  field={fields.max_players}
                  label={t("tournament.new.max_players")}
                  min={2}
                  max={500}
                />
              </>
            }
          >
            <div class="columns roomy-columns">
              <StartField field={fields.starts_at} />
              <Select
                field={fields.repeat_days}
                label={t("tournament.new.repeat")}
                options={repeats}
              />
            </div>
            {club ? (
              <WatchersField club={club} field={fields.visibility} />
            ) : (
              <Radios
                field={fields.visibility}
                label={t("tournament.new.visibility")}
                options={audiences}
              />
            )}
          </OptionFields>
        </Form>
      </section>
    </div>
  );
}

export const StartField = ({ field }: { field: Field<string> }) => (
  <TextField
    field={field}
    label={t("tournament.new.starts_at")}
    hint={t("tournament.new.starts_at_hint")}
    type="datetime-local"
    max="9999-12-31T00:00"
    required={false}
  />
);

/** The time as it was typed, since one that summer time skips is still that of the repeats. */
export function withOffset(typed: string): string {
  const minutes = (Date.parse(`${typed}Z`) - Date.parse(typed)) / 60_000;
  const offset = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return `${typed}${minutes < 0 ? "-" : "+"}${offset}`;
}
