// What the lists of tokens, webhooks and apps share.

import { html } from "../../dom.js";
import { t } from "../../i18n.js";
import { actions, copyable, hint, pagedList } from "../../ui/controls.js";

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
