// What a site that is not open shows a visitor in place of any page about its players.

import { t } from "../app/i18n.ts";
import { type PageProps, Redirect, withNext } from "../app/navigation.ts";
import type { Place } from "./arrival.ts";
import { AccountPanel } from "./fields.tsx";
import { WaysToJoin } from "./guests.tsx";

export function ClosedSitePage({ id, query }: PageProps) {
  const invite = query.get("invite");
  const kind = /^\/(games|clubs|tournaments)\//.exec(location.pathname)?.[1] as Place["kind"];
  if (!invite || !kind) return <Redirect to={withNext("/login")} />;
  return (
    <AccountPanel title={t(`closed.invited.${kind}`)}>
      <WaysToJoin place={{ kind, id, invite }} asGuest={t("closed.join")} />
    </AccountPanel>
  );
}
