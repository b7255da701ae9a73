// What is offered to a visitor who is not logged in, and said to a guest.

import { useEffect } from "preact/hooks";

import { t } from "../app/i18n.ts";
import { currentPath, withNext } from "../app/navigation.ts";
import { mayRegister, registration } from "../app/site.ts";
import { LinkButton } from "../ui/buttons.tsx";
import { TextField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Actions, Hint, type Parent } from "../ui/parts.tsx";
import { enterAsGuest } from "./account.ts";
import { arrive, type Place, rememberPlace } from "./arrival.ts";
import { session } from "./session.js";

export const whyClosed = () =>
  registration() === "invite" ? t("guest.by_invitation") : t("guest.closed");

export function GuestNotice() {
  const login = session();
  if (!login?.isGuest) return null;
  const values = { name: login.username };
  const maySignUp = registration() !== "off";
  return (
    <div class="guest-notice">
      <p>{maySignUp ? t("guest.notice", values) : t("guest.notice_closed", values)}</p>
      <Actions>
        {maySignUp && (
          <LinkButton href={withNext("/signup")} kind="small">
            {t("nav.sign_up")}
          </LinkButton>
        )}
        <LinkButton href={withNext("/login")} kind="small">
          {t("nav.log_in")}
        </LinkButton>
      </Actions>
    </div>
  );
}

/**
 * They join once they have logged in: by these buttons, or any way if they were invited. `asGuest`
 * labels the form for guests, if those may join. The children are its other fields.
 */
export function WaysToJoin(props: Parent & { place: Place; asGuest: string | false }) {
  const { place } = props;
  const { kind, id, invite } = place;
  useEffect(() => rememberPlace({ kind, id, invite }, Boolean(invite)), [kind, id, invite]);
  const form = useForm("guest", { username: "" });
  async function joinAsGuest() {
    await enterAsGuest({ ...form.values, number_if_taken: true, invite });
    rememberPlace(place);
    await arrive(currentPath());
  }
  const way = (path: string, label: string, isFirst: boolean) => (
    <LinkButton
      href={withNext(path)}
      kind={isFirst ? "primary" : "quiet"}
      onClick={() => rememberPlace(place)}
    >
      {label}
    </LinkButton>
  );
  const isOpen = mayRegister(invite);
  return (
    <div class="stack">
      {!isOpen && <Hint>{whyClosed()}</Hint>}
      {isOpen && props.asGuest && (
        <Form form={form} submit={props.asGuest} onSubmit={joinAsGuest}>
          <TextField
            field={form.fields.username}
            label={t("guest.name")}
            hint={t("guest.name_hint")}
            autocomplete="nickname"
            maxLength={30}
          />
          {props.children}
        </Form>
      )}
      <Actions>
        {isOpen && way("/signup", t("waiting.sign_up"), !props.asGuest)}
        {way("/login", t("nav.log_in"), !isOpen)}
      </Actions>
    </div>
  );
}
