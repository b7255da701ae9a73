// A sheet of login cards, to print and cut.

import { useLayoutEffect } from "preact/hooks";

import type { Api, Club } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { QrCode } from "../art/qr-code.tsx";
import { ClubTitle } from "../clubs/parts.tsx";
import { Button } from "../ui/buttons.tsx";
import { Actions } from "../ui/parts.tsx";

const LOOPBACK = /^(localhost|127\.|\[::1\])/;

export function Cards(props: { club: Club; cards: Api["LoginCard"][]; onDone: () => void }) {
  const { club, cards, onDone } = props;
  const { host } = new URL(cards[0].login_url);
  useLayoutEffect(() => scrollTo(0, 0), []);
  return (
    <div class="stack">
      <div class="stack not-printed">
        <ClubTitle club={club}>{t("class.cards")}</ClubTitle>
        <p>{t("class.cards_hint")}</p>
        {LOOPBACK.test(host) && <p class="removal">{t("class.only_here")}</p>}
        <Actions>
          <Button kind="primary" onPress={() => print()}>
            {t("class.print")}
          </Button>
          <Button onPress={onDone}>{t("class.cards_done")}</Button>
        </Actions>
      </div>
      <ul class="login-cards">
        {cards.map(({ username, code, qr_code }) => (
          <li key={username}>
            <QrCode rows={qr_code} label={t("class.qr_code", { name: username })} />
            <div>
              <h2>{username}</h2>
              <p>{club.name}</p>
              <p>{host}/code</p>
              <code>{code}</code>
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}
