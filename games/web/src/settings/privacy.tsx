import { t } from "../app/i18n.ts";
import { PersonRow } from "../people/names.tsx";
import { setBlocked } from "../people/relations.ts";
import { reasonText } from "../people/report.tsx";
import { readPages } from "../store/read.ts";
import { Button } from "../ui/buttons.tsx";
import { Badge, Hint, List, Panel, Row } from "../ui/parts.tsx";
import { date, dateAndTime } from "../ui/time.js";
import { type SectionProps, Switch } from "./parts.tsx";

export const PrivacySection = ({ account }: SectionProps) => (
  <>
    {account.muted_until && (
      <p class="removal">{t("chat.silenced", { time: dateAndTime(account.muted_until) })}</p>
    )}
    {!account.pupil_of && <Strangers account={account} />}
    <Panel title={t("privacy.blocks")}>
      <Hint>{t("privacy.blocks_hint")}</Hint>
      <List list={readPages("GET /me/blocks", {})} empty={t("privacy.no_blocks")}>
        {(person) => (
          <PersonRow key={person.username} person={person}>
            <Button kind="small" onPress={() => setBlocked(person.username, false)}>
              {t("people.unblock")}
            </Button>
          </PersonRow>
        )}
      </List>
    </Panel>
    <Panel title={t("privacy.reports")}>
      <Hint>{t("privacy.conduct")}</Hint>
      <List list={readPages("GET /reports", {})} empty={t("privacy.no_reports")}>
        {({ id, player, reason, status, created_at }) => (
          <Row
            key={id}
            title={player}
            details={<Hint>{`${reasonText(reason)} · ${date(created_at)}`}</Hint>}
          >
            <Badge>{t(`privacy.report.${status}`)}</Badge>
          </Row>
        )}
      </List>
    </Panel>
  </>
);

const Strangers = ({ account }: SectionProps) => (
  <>
    <Panel title={t("privacy.listing")}>
      {account.guest ? (
        <Hint>{t("privacy.guest")}</Hint>
      ) : (
        <Switch account={account} name="listed" label={t("privacy.listed")}>
          <Hint>{t("privacy.listed_hint")}</Hint>
        </Switch>
      )}
    </Panel>
    <Panel title={t("privacy.strangers")}>
      <Hint>{t("privacy.strangers_hint")}</Hint>
      {!account.guest && (
        <Switch account={account} name="accepts_strangers" label={t("privacy.accepts_strangers")} />
      )}
    </Panel>
  </>
);
