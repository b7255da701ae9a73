// Changing a tournament before it starts.

import { session } from "../account/session.js";
import type { Tournament } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { TURN_SECONDS } from "../game/options.tsx";
import { change } from "../store/change.ts";
import { Checkbox, NumberField, optionsOf, Select, TextField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { DAY, duration, HOUR } from "../ui/time.js";
import { StartField, withOffset } from "./new-page.tsx";

/** As a datetime-local field holds it. */
function wallTime(time: string): string {
  const moment = new Date(time);
  return new Date(+moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function Editing({ tournament }: { tournament: Tournament }) {
  const { id, name, max_players, allows_bots, round_count, options } = tournament;
  const form = useForm("edit", {
    name,
    rounds: round_count,
    starts_at: tournament.starts_at ? wallTime(tournament.starts_at) : "",
    turn_seconds: options.turn_seconds ?? DAY,
    max_players: max_players as number | null,
    allows_bots,
  });
  const { fields } = form;

  function save() {
    const { starts_at, turn_seconds, ...others } = form.changes;
    const unpaused = { pause_nights: false, pause_weekends: false };
    return change("PATCH /tournaments/{tournament_id}", {
      tournament_id: id,
      ...others,
      expected: { name: form.expected.name },
      ...(starts_at !== undefined && { starts_at: starts_at ? withOffset(starts_at) : null }),
      ...(turn_seconds && { options: { turn_seconds, ...(turn_seconds < HOUR && unpaused) } }),
    });
  }
  const turns = [...new Set([...TURN_SECONDS, fields.turn_seconds.value])].sort((a, b) => a - b);
  return (
    <details class="panel">
      <summary>{t("tournament.edit")}</summary>
      <Form form={form} submit={t("common.save")} onSubmit={save} isSetting>
        {tournament.organiser === session()?.username && (
          <TextField field={fields.name} label={t("tournament.new.name")} maxLength={80} />
        )}
        <StartField field={fields.starts_at} />
        {tournament.format === "swiss" && (
          <NumberField field={fields.rounds} label={t("tournament.new.rounds")} min={1} max={15} />
        )}
        <Select
          field={fields.turn_seconds}
          label={t("new.turn_seconds")}
          options={optionsOf(turns, (seconds) => duration(seconds))}
        />
        <NumberField
          field={fields.max_players}
          label={t("tournament.new.max_players")}
          min={2}
          max={500}
        />
        <Checkbox field={fields.allows_bots} label={t("tournament.new.allows_bots")} />
      </Form>
    </details>
  );
}
