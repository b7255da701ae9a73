import { logOut } from "../account/account.ts";
import { BirthYearField } from "../account/fields.tsx";
import { endSession, type Login, session } from "../account/session.js";
import { changePlayer } from "../account/shared-device.ts";
import { profilePath } from "../app/addresses.js";
import { t } from "../app/i18n.ts";
import { go } from "../app/navigation.ts";
import { renewPush } from "../push/subscription.ts";
import { change } from "../store/change.ts";
import { readAll } from "../store/read.ts";
import { Button, download, LinkButton } from "../ui/buttons.tsx";
import { ConfirmButton } from "../ui/dialogs.tsx";
import { toast } from "../ui/feedback.ts";
import { PasswordField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Actions, Hint, Panel } from "../ui/parts.tsx";
import { changeAccount, OwnPasswordField, type SectionProps, Switch } from "./parts.tsx";

export function AccountSection({ account }: SectionProps) {
  const { username, guest, pupil_of, birth_year } = account;
  const year = useForm("year", { birth_year });
  return (
    <>
      <Panel title={username}>
        <Actions>
          <LinkButton href={profilePath(username)}>{t("account.profile")}</LinkButton>
          <Button onPress={() => download("GET /me/data", {}, "turtlerace-my-data.json")}>
            {t("account.download")}
          </Button>
          <ConfirmButton
            kind={guest ? "danger" : "quiet"}
            question={guest ? t("guest.log_out_question") : ""}
            onPress={pupil_of ? changePlayer : guest ? () => deleteAccount() : logOutAndGoHome}
          >
            {t("account.log_out")}
          </ConfirmButton>
        </Actions>
        {birth_year ? (
          <p>{t("account.born", { year: birth_year })}</p>
        ) : (
          <Form
            form={year}
            submit={t("common.save")}
            kind="quiet"
            isSetting
            onSubmit={() => changeAccount(year.changes)}
          >
            <BirthYearField field={year.fields.birth_year} />
          </Form>
        )}
      </Panel>
      {pupil_of ? (
        <Hint>{t("class.own_account")}</Hint>
      ) : (
        <>
          {!guest && <PasswordPanel account={account} />}
          <BotsPanel account={account} />
          <DeletionPanel account={account} />
        </>
      )}
    </>
  );
}

const logOutAndGoHome = () => logOut(session() as Login).finally(goHome);

function goHome(): void {
  if (session()) toast(t("guest.back", { name: session()?.username }));
  go("/");
}

function PasswordPanel({ account }: SectionProps) {
  const form = useForm("password", { password: "", new_password: "" });
  async function submit() {
    await change("POST /me/password", form.values);
    toast(t("account.password_changed"));
    await renewPush().catch(() => toast(t("push.ended_with_password")));
  }
  return (
    <Panel title={t("account.change_password")}>
      {account.has_code && <p>{t("class.code_is_password")}</p>}
      <Hint>{t("account.change_password_hint")}</Hint>
      <Form form={form} submit={t("account.change_password")} onSubmit={submit}>
        <OwnPasswordField field={form.fields.password} label={t("account.current_password")} />
        <PasswordField field={form.fields.new_password} label={t("account.new_password")} isNew />
      </Form>
    </Panel>
  );
}

const BotsPanel = ({ account }: SectionProps) => (
  <Panel title={t("bots.title")}>
    {account.bot ? <p>{t("bots.is_bot")}</p> : <Hint>{t("bots.about")}</Hint>}
    {!account.bot && (
      <Switch
        account={account}
        name="allows_bots"
        label={t("bots.allow")}
        submit={t("bots.save")}
      />
    )}
    {!account.bot && !account.guest && (
      <>
        <hr />
        <Actions>
          <ConfirmButton
            question={t("bots.declare_question")}
            onPress={() => changeAccount({ bot: true })}
          >
            {t("bots.declare")}
          </ConfirmButton>
        </Actions>
      </>
    )}
  </Panel>
);

function DeletionPanel({ account }: SectionProps) {
  const form = useForm("deletion", { password: "" });
  const clubs = readAll("GET /clubs", { mine: true }, { isOptional: true })?.results;
  const ownsClass = clubs?.some((club) => club.role === "owner" && club.pupil_count);
  return (
    <Panel title={t("account.delete")}>
      <Hint>{t("account.delete_hint")}</Hint>
      {ownsClass && <p>{t("class.deleting_owner")}</p>}
      <Form
        form={form}
        submit={t("account.delete")}
        kind="danger"
        question={t("account.delete_question")}
        onSubmit={() => deleteAccount(form.changes.password)}
      >
        {!account.guest && <OwnPasswordField field={form.fields.password} />}
      </Form>
    </Panel>
  );
}

/** A guest logs out by this too: nobody could come back, and their rivals would wait in vain. */
async function deleteAccount(password?: string): Promise<void> {
  const login = session();
  await change("DELETE /me", { password }, { resend: false });
  endSession(login);
  toast(t("account.deleted"));
  go("/");
}
