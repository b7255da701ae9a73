import type { ComponentType } from "preact";

import { GuestNotice } from "../account/guests.tsx";
import { t } from "../app/i18n.ts";
import { NotFoundPage } from "../app/messages.tsx";
import type { PageProps } from "../app/navigation.ts";
import { Title } from "../app/title.tsx";
import { read } from "../store/read.ts";
import { Tabs } from "../ui/parts.tsx";
import { AccountSection } from "./account.tsx";
import { AppsSection } from "./apps.tsx";
import { MailSection } from "./mail.tsx";
import type { SectionProps } from "./parts.tsx";
import { PrivacySection } from "./privacy.tsx";
import { TimeSection } from "./time.tsx";
import { TokensSection } from "./tokens.tsx";
import { WebhooksSection } from "./webhooks.tsx";

const SECTIONS = new Map<string, ComponentType<SectionProps>>([
  ["account", AccountSection],
  ["mail", MailSection],
  ["vacation", TimeSection],
  ["privacy", PrivacySection],
  ["tokens", TokensSection],
  ["webhooks", WebhooksSection],
  ["apps", AppsSection],
]);

const NEED_PASSWORD = ["tokens", "apps"];
const NOT_FOR_PUPILS = [...NEED_PASSWORD, "webhooks"];

export function SettingsPage({ id }: PageProps) {
  const current = id || "account";
  const Section = SECTIONS.get(current);
  if (!Section) return <NotFoundPage />;
  // This browser's token has every scope, so no field is left out.
  const account = read("GET /me", {}) as SectionProps["account"] | undefined;
  if (!account) return null;
  const withheld = account.pupil_of ? NOT_FOR_PUPILS : account.guest ? NEED_PASSWORD : [];
  const offered = [...SECTIONS.keys()].filter((name) => !withheld.includes(name));
  return (
    <div class="stack medium">
      <Title>{t("nav.settings")}</Title>
      <Tabs
        label={t("nav.settings")}
        current={`/settings/${current}`}
        tabs={offered.map((name) => [`/settings/${name}`, t(`settings.section.${name}`)])}
      />
      <GuestNotice />
      {offered.includes(current) && <Section account={account} />}
    </div>
  );
}
