// Reporting a player, or something of theirs. The dialog is outside the page, which may change.

import { signal } from "@preact/signals";

import { useSeatLogin } from "../account/logins.ts";
import type { Login } from "../account/session.js";
import { isProblem } from "../api/requests.ts";
import type { Api } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { isPageShown } from "../app/navigation.ts";
import { Icon } from "../art/turtle.tsx";
import { change } from "../store/change.ts";
import { Button } from "../ui/buttons.tsx";
import { Dialog } from "../ui/dialogs.tsx";
import { toast } from "../ui/feedback.ts";
import { Checkbox, optionsOf, Radios, TextField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Hint } from "../ui/parts.tsx";
import { setBlocked } from "./relations.ts";

const REASONS = ["abuse", "spam", "name", "cheating", "other"];

type Subject = Omit<Api["NewReport"], "reason" | "text">;

interface Reporting {
  subject: Subject;
  login: Login | null;
}

const reporting = signal<Reporting | null>(null);
const close = () => (reporting.value = null);

isPageShown.subscribe(close);

export const reasonText = (reason: string): string =>
  REASONS.includes(reason) ? t(`report.reason.${reason}`) : reason;

function titleOf({ player, message }: Subject): string {
  if (message) return t("report.title_message", { name: player });
  return player ? t("report.title_player", { name: player }) : t("report.open");
}

export function ReportButton({ subject }: { subject: Subject }) {
  const login = useSeatLogin();
  const open = () => (reporting.value = { subject, login });
  if (!subject.message) return <Button onPress={open}>{t("report.open")}</Button>;
  return (
    <button class="flag" aria-label={titleOf(subject)} title={titleOf(subject)} onClick={open}>
      <Icon name="flag" />
    </button>
  );
}

export const ReportDialog = () => reporting.value && <ReportForm {...reporting.value} />;

/** Whoever has left a pupil's class is out of reach already. */
function unlessGone(error: unknown) {
  if (!isProblem(error, "not_found")) throw error;
}

function ReportForm({ subject, login }: Reporting) {
  const form = useForm(JSON.stringify(subject), { reason: REASONS[0], text: "", block: false });
  const { fields } = form;
  async function submit() {
    const { block, ...report } = form.values;
    await change("POST /reports", { ...subject, ...report }, { login, resend: true });
    if (block && subject.player) await setBlocked(subject.player, true).catch(unlessGone);
    close();
    toast(t("report.sent"));
  }
  const back = <Button onPress={close}>{t("common.back")}</Button>;
  return (
    <Dialog onClose={close}>
      <h2 id="dialog-title">{titleOf(subject)}</h2>
      <Form form={form} submit={t("report.submit")} onSubmit={submit} otherActions={back}>
        <Radios
          field={fields.reason}
          label={t("report.why")}
          options={optionsOf(REASONS, reasonText)}
        />
        <TextField
          field={fields.text}
          label={t("report.details")}
          rows={2}
          required={false}
          maxLength={2000}
        />
        {subject.player && (
          <Checkbox field={fields.block} label={t("report.also_block", { name: subject.player })} />
        )}
        <Hint>{t("report.hint")}</Hint>
      </Form>
    </Dialog>
  );
}
