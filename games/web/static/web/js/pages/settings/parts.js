// What the sections of the settings share.

import { html } from "../../dom.js";
import { t } from "../../i18n.js";
import { session } from "../../session.js";
import { actions, copyable, hint, pagedList } from "../../ui/controls.js";
import { passwordField } from "../../ui/forms.js";

/** A list that can be told to load itself again. `draw` gets a result and that very function. */
export async function reloadableList(path, draw, empty) {
  const element = html("div");
  async function reload() {
    element.replaceChildren(await pagedList(path, (result) => draw(result, reload), { empty }));
  }
  await reload();
  return { element, reload };
}

export function row(title, details, ...controls) {
  return html("li.row", html("div.row-text", html("strong", title), details), actions(controls));
}

/** With the name beside it, a password manager knows whose password is wanted. */
export function ownPasswordField(label = t("settings.your_password")) {
  const name = html("input", { hidden: true, autocomplete: "username", value: session().username });
  return [name, passwordField("password", label)];
}

/** The place for a secret that the server gives only once. */
export function secretBox() {
  const element = html("div.shown-once", { hidden: true });
  function show(label, secret) {
    element.replaceChildren(copyable(label, secret), hint(t("settings.shown_once")));
    element.hidden = false;
    element.querySelector("input").focus();
  }
  return { element, show };
}
