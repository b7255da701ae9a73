// What the site keeps, and for how long.

import { t } from "../app/i18n.ts";
import { contact, isRegistrationOpen } from "../app/site.ts";
import { Title } from "../app/title.tsx";
import { Panel } from "../ui/parts.tsx";

const KINDS = ["account", "games", "talk", "notices", "reports", "addresses", "browser"] as const;

export const PrivacyPage = () => (
  <div class="stack medium">
    <Title>{t("kept.title")}</Title>
    <Panel title={t("kept.who_sees")}>
      <p>{isRegistrationOpen() ? t("kept.open") : t("kept.closed")}</p>
      <p>{t("kept.pupils")}</p>
      <p>{t("kept.others")}</p>
    </Panel>
    <Panel title={t("kept.what")}>
      {KINDS.map((kind) => (
        <div key={kind}>
          <h3>{t(`kept.kind.${kind}`)}</h3>
          <p>{t(`kept.about.${kind}`)}</p>
        </div>
      ))}
    </Panel>
    <Panel title={t("kept.yours")}>
      <p>{t("kept.rights")}</p>
      <p>{contact() ? t("site.contact", { contact: contact() }) : t("kept.no_contact")}</p>
    </Panel>
  </div>
);
