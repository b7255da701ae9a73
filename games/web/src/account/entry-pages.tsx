// Signing up and logging in.

import { useState } from "preact/hooks";

import { destinationOf } from "../app/addresses.js";
import { t } from "../app/i18n.ts";
import { MessagePage } from "../app/messages.tsx";
import { currentPath, reload, withNext } from "../app/navigation.ts";
import { mailState, mayRegister, registration } from "../app/site.ts";
import { Button, LinkButton } from "../ui/buttons.tsx";
import { toast } from "../ui/feedback.ts";
import { PasswordField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Hint } from "../ui/parts.tsx";
import { logIn, logOut, signUp } from "./account.ts";
import { arrive, rememberedInvite } from "./arrival.ts";
import { AccountPanel, BirthYearField, EmailField, LinkLine, NameField } from "./fields.tsx";
import { whyClosed } from "./guests.tsx";
import { type Login, session } from "./session.js";

export const destination = (): string => destinationOf(currentPath());

export function SignUpPage() {
  const [login] = useState(session);
  const blank = { password: "", email: "", birth_year: null as number | null };
  const form = useForm("sign up", { username: login?.username ?? "", ...blank });
  const { fields, values } = form;
  const [invite] = useState(() => (login ? undefined : rememberedInvite()));
  const maySignUp = login ? registration() !== "off" : mayRegister(invite);
  async function submit() {
    await signUp({ ...values, email: values.email || undefined, invite });
    if (values.email) toast(t(`mail.verification.${mailState()}`));
    await arrive(destination());
  }
  if (login && !login.isGuest) return <LoggedInPage login={login} />;
  return (
    <AccountPanel title={t("signup.title")}>
      {login && maySignUp && <Hint>{t("guest.signup_hint")}</Hint>}
      {maySignUp ? (
        <Form form={form} submit={t("signup.submit")} onSubmit={submit}>
          <NameField field={fields.username} hint={t("account.name_hint")} />
          <PasswordField field={fields.password} label={t("account.password")} isNew />
          {mailState() !== "off" && (
            <EmailField
              field={fields.email}
              label={t("signup.email")}
              hint={t("signup.email_hint")}
              required={false}
            />
          )}
          <BirthYearField field={fields.birth_year} />
        </Form>
      ) : (
        <p>{whyClosed()}</p>
      )}
      <LinkLine href={withNext("/login")}>{t("signup.have_account")}</LinkLine>
    </AccountPanel>
  );
}

export function LogInPage() {
  const [login] = useState(session);
  const form = useForm("log in", { username: "", password: "" });
  const { username, password } = form.values;
  const submit = () => logIn(username, password).then(() => arrive(destination()));
  if (login && !login.isGuest) return <LoggedInPage login={login} />;
  return (
    <AccountPanel title={t("login.title")}>
      {login && <Hint>{t("guest.login_hint", { name: login.username })}</Hint>}
      <Form form={form} submit={t("nav.log_in")} onSubmit={submit}>
        <NameField field={form.fields.username} />
        <PasswordField field={form.fields.password} label={t("account.password")} />
      </Form>
      <LinkLine href={withNext("/code")}>{t("code.link")}</LinkLine>
      <LinkLine href={withNext("/forgot")}>{t("login.forgot")}</LinkLine>
      {mayRegister(rememberedInvite()) && (
        <LinkLine href={withNext("/signup")}>{t("login.no_account")}</LinkLine>
      )}
    </AccountPanel>
  );
}

const LoggedInPage = ({ login }: { login: Login }) => (
  <MessagePage title={t("login.already", { name: login.username })} text={t("login.already_text")}>
    <LinkButton href={destination()} kind="primary">
      {t("login.carry_on")}
    </LinkButton>
    <Button onPress={() => logOut(login).finally(reload)}>{t("account.log_out")}</Button>
  </MessagePage>
);
