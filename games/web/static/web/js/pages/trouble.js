// Pages that only say something.

import { turtlePicture } from "../art/turtle.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { leadingBack, reload } from "../navigation.js";
import { session } from "../session.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { explain } from "../ui/notices.js";

export function messagePage(title, text, ...controls) {
  return html(
    "section.panel.narrow.message",
    turtlePicture("blue"),
    html("h1", title),
    html("p", text),
    actions(controls),
  );
}

/** To someone who is logged out, their own private game looks like this too. */
export function notFoundPage() {
  return messagePage(
    t("error.not_found"),
    session() ? t("error.not_found_text") : t("error.not_found_guest"),
    !session() && linkButton(t("nav.log_in"), leadingBack("/login"), "primary"),
    linkButton(t("common.home"), "/"),
  );
}

export function troublePage(error) {
  return messagePage(
    t("error.title"),
    explain(error),
    button(t("common.retry"), reload),
    linkButton(t("common.home"), "/"),
  );
}
