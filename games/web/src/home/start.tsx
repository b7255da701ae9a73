// The ways to start a game.

import type { ComponentChildren } from "preact";

import { enterAsGuest } from "../account/account.ts";
import { session } from "../account/session.js";
import { t } from "../app/i18n.ts";
import { isRegistrationOpen } from "../app/site.ts";
import { Title } from "../app/title.tsx";
import { BotFace, TowerPicture } from "../art/turtle.tsx";
import { raceBots } from "../ladder/page.tsx";
import { MatchPanel } from "../lobby/match.tsx";
import { party } from "../one-device/party.ts";
import { Button, LinkButton } from "../ui/buttons.tsx";
import { Actions, type Parent } from "../ui/parts.tsx";

/** A visitor becomes a guest. */
export const playBots = () => enterAsGuest().then(() => raceBots("easy", "medium"));

export const StartPage = () => (
  <div class="stack medium">
    <Title>{t("start.title")}</Title>
    <Feature title={t("start.bots")} text={t("start.bots_text")} art={<BotFace level="medium" />}>
      <Button kind="primary" onPress={playBots}>
        {t("games.play_bots")}
      </Button>
      <LinkButton href="/ladder">{t("ladder.link")}</LinkButton>
      <LinkButton href="/puzzle">{t("puzzle.title")}</LinkButton>
    </Feature>
    <Feature
      title={t("start.friends")}
      text={session()?.pupilOf ? t("start.classmates_text") : t("start.friends_text")}
      art={<TowerPicture colours={["blue", "yellow"]} />}
    >
      <LinkButton href="/new" kind="primary">
        {t("new.title")}
      </LinkButton>
      <DeviceLink />
    </Feature>
    {!session()?.pupilOf && <MatchPanel />}
  </div>
);

export const Feature = (
  props: Parent & { title: string; text: string; art: ComponentChildren },
) => (
  <section class="panel feature">
    {props.art}
    <div>
      <h2>{props.title}</h2>
      <p>{props.text}</p>
      <Actions>{props.children}</Actions>
    </div>
  </section>
);

/** Nothing if no race is under way on this device, and none could be started. */
export function DeviceLink() {
  if (session()?.pupilOf || (!party().game && !isRegistrationOpen())) return null;
  return (
    <LinkButton href="/one-device">
      {party().game ? t("device.resume") : t("device.title")}
    </LinkButton>
  );
}
