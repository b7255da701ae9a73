// Logging in by a card's code. Its link takes a press of the button, since scanners open links.

import { useLayoutEffect, useState } from "preact/hooks";

import { t } from "../app/i18n.ts";
import { type PageProps, withNext } from "../app/navigation.ts";
import { TextField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Hint } from "../ui/parts.tsx";
import { obtainLogin } from "./account.ts";
import { destination } from "./entry-pages.tsx";
import { AccountPanel, LinkLine } from "./fields.tsx";
import { session } from "./session.js";
import { takeOver } from "./shared-device.ts";

export function CodePage({ query }: PageProps) {
  const [code] = useState(query.get("code") ?? "");
  // The Back button must not bring the code to the next child.
  useLayoutEffect(() => void (code && history.replaceState(null, "", "/code")), [code]);
  const form = useForm("code", { code });
  const submit = async () => takeOver(await obtainLogin(form.values), destination());
  const login = session();
  return (
    <AccountPanel title={t("code.title")}>
      <div class="code-entry">
        <Form form={form} submit={t("nav.log_in")} onSubmit={submit}>
          <TextField
            field={form.fields.code}
            label={t("code.label")}
            maxLength={30}
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
          />
        </Form>
      </div>
      {login && !login.isGuest && <Hint>{t("code.replaces", { name: login.username })}</Hint>}
      <Hint>{t("code.lost")}</Hint>
      <LinkLine href={withNext("/login")}>{t("code.by_password")}</LinkLine>
    </AccountPanel>
  );
}
