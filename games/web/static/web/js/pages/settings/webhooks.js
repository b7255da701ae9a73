import { api, getPage } from "../../api.js";
import { poll } from "../../connection.js";
import { fill, html } from "../../dom.js";
import { t } from "../../i18n.js";
import { badge, button, dangerButton, hint, panel } from "../../ui/controls.js";
import { field, form, radios } from "../../ui/forms.js";
import { report } from "../../ui/notices.js";
import { dateAndTime } from "../../ui/time.js";
import { reloadableList, row, secretBox } from "./parts.js";

const FORMATS = [
  ["json", "JSON"],
  ["discord", "Discord"],
  ["slack", "Slack"],
];
const UNSETTLED = ["pending", "sending"];
const PING_POLL_MS = 1000;

export async function webhooksSection(signal) {
  const draw = (webhook, reload) => webhookRow(webhook, reload, signal);
  const list = await reloadableList("/webhooks", draw, t("webhooks.none"));
  const secret = secretBox();

  async function onSubmit(data) {
    const webhook = await api.post("/webhooks", Object.fromEntries(data));
    creation.reset();
    secret.show(t("webhooks.secret"), webhook.secret);
    await list.reload();
  }

  const creation = form(
    { submit: t("webhooks.add"), onSubmit },
    field("url", t("webhooks.url"), { type: "url", placeholder: "https://" }),
    radios("format", t("webhooks.format"), FORMATS, "json"),
  );
  return [
    panel(t("settings.section.webhooks"), hint(t("webhooks.about")), list.element),
    panel(t("webhooks.new"), creation, secret.element),
  ];
}

function webhookRow({ id, url, format, enabled, failing_since }, reload, signal) {
  const path = `/webhooks/${id}`;
  const log = html("div.deliveries", { "aria-live": "polite" });

  async function showLog() {
    const { results } = await getPage(`${path}/deliveries?limit=20`);
    fill(
      log,
      results.length ? html("ul", results.map(deliveryLine)) : hint(t("webhooks.no_deliveries")),
    );
    return results;
  }

  async function ping() {
    const sent = await api.post(`${path}/ping`);
    const settled = async () =>
      !(await showLog()).some((each) => each.id === sent.id && UNSETTLED.includes(each.status));
    if (!(await settled())) poll(signal, PING_POLL_MS, settled).catch(report);
  }

  const toggle = () => api.patch(path, { enabled: !enabled }).then(reload);
  const element = row(
    url,
    html(
      "p.badges",
      badge(Object.fromEntries(FORMATS)[format]),
      !enabled && badge(t("webhooks.off"), "warning"),
      failing_since &&
        badge(t("webhooks.failing", { time: dateAndTime(failing_since) }), "warning"),
    ),
    button(t("webhooks.ping"), ping),
    button(t("webhooks.log"), showLog),
    button(enabled ? t("webhooks.disable") : t("webhooks.enable"), toggle),
    dangerButton(t("common.delete"), t("webhooks.delete_question"), () =>
      api.delete(path).then(reload),
    ),
  );
  element.append(log);
  return element;
}

function deliveryLine({ notice, status, created_at, last_error }) {
  return html(
    "li",
    badge(t(`delivery.${status}`), status === "failed" ? "warning" : "plain"),
    ` ${t(`notice.${notice}`)} · ${dateAndTime(created_at)}`,
    last_error && hint(last_error),
  );
}
