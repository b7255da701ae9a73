import { EmailField } from "../account/fields.tsx";
import { zoneLabel } from "../account/time-zone.ts";
import type { Api } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { mailState } from "../app/site.ts";
import { PushPanel } from "../push/switch.tsx";
import { change } from "../store/change.ts";
import { readAll } from "../store/read.ts";
import { Button } from "../ui/buttons.tsx";
import { toast } from "../ui/feedback.ts";
import { Checkbox, optionsOf, Radios, Select } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Actions, Badge, Details, Panel } from "../ui/parts.tsx";
import { hourName, HOURS } from "../ui/time.js";
import { changeAccount, OwnPasswordField, type SectionProps } from "./parts.tsx";

const linkSent = () => t(`mail.verification.${mailState()}`);

export function MailSection({ account }: SectionProps) {
  const sendsMail = mailState() !== "off";
  const kinds = readAll("GET /me/notices", {})?.results;
  if (account.pupil_of) return <PushPanel />;
  return (
    <>
      <PushPanel />
      <Panel title={t("mail.address")}>
        {sendsMail ? account.email && <Verification account={account} /> : <p>{t("mail.off")}</p>}
        {/* An address that is stored can always be removed. */}
        {(sendsMail || account.email) && <AddressForm account={account} />}
      </Panel>
      {sendsMail && kinds && <Preferences account={account} kinds={kinds} />}
    </>
  );
}

function Verification({ account }: SectionProps) {
  const resend = () => change("POST /me/resend-verification", {}).then(() => toast(linkSent()));
  return account.email_verified ? (
    <Actions>
      <Badge>{t("mail.verified")}</Badge>
    </Actions>
  ) : (
    <Actions>
      <Badge tone="warning">{t("mail.unverified")}</Badge>
      <Button kind="small" onPress={resend}>
        {t("mail.resend")}
      </Button>
    </Actions>
  );
}

function AddressForm({ account }: SectionProps) {
  const form = useForm("address", { email: account.email, password: "" });
  const save = () =>
    changeAccount(form.changes).then(() => (form.changes.email ? linkSent() : null));
  return (
    <Form form={form} submit={t("mail.save_address")} isSetting onSubmit={save}>
      <EmailField
        field={form.fields.email}
        label={t("mail.send_to")}
        hint={t("mail.address_hint")}
        required={false}
      />
      {!account.guest && <OwnPasswordField field={form.fields.password} />}
    </Form>
  );
}

function Preferences({ account, kinds }: SectionProps & { kinds: Api["NoticeKind"][] }) {
  const mailed = Object.fromEntries(kinds.map(({ type, mail }) => [type, mail]));
  const form = useForm("mail", {
    ...(mailed as Required<Api["MailChoices"]>),
    mail_mode: account.mail_mode,
    digest_hour: account.digest_hour,
  });
  const { fields } = form;
  async function save() {
    const { mail_mode, digest_hour, ...mail } = form.changes;
    if (mail_mode || digest_hour !== undefined) await changeAccount({ mail_mode, digest_hour });
    if (Object.keys(mail).length) await change("PATCH /me/notices", { mail });
  }
  const modes = optionsOf(["instant", "digest", "off"] as const, (mode) => t(`mail.mode.${mode}`));
  return (
    <Panel title={t("mail.preferences")}>
      <Form form={form} submit={t("common.save")} isSetting onSubmit={save}>
        <Radios field={fields.mail_mode} label={t("mail.mode")} options={modes} />
        {fields.mail_mode.value === "digest" && (
          <Select
            field={fields.digest_hour}
            label={t("mail.digest_hour")}
            hint={t("zone.digest_hint", { zone: zoneLabel(account.time_zone) })}
            options={optionsOf(HOURS, hourName)}
          />
        )}
        <Details summary={t("mail.kinds")}>
          <fieldset>
            <legend>{t("settings.kinds")}</legend>
            {kinds.map(({ type, label }) => (
              <Checkbox key={type} field={fields[type]} label={label} />
            ))}
          </fieldset>
        </Details>
      </Form>
    </Panel>
  );
}
