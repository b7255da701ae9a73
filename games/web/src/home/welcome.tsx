import type { Tower } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { LogInButton } from "../app/messages.tsx";
import { isRegistrationOpen } from "../app/site.ts";
import { Title } from "../app/title.tsx";
import { Board } from "../art/board.tsx";
import { CardFace } from "../art/card.tsx";
import { Token, TowerPicture } from "../art/turtle.tsx";
import { Button, LinkButton } from "../ui/buttons.tsx";
import { Actions } from "../ui/parts.tsx";
import { DeviceLink, Feature, playBots } from "./start.tsx";

const SCENE: Tower[] = [
  { space: 2, turtles: ["purple"] },
  { space: 4, turtles: ["blue", "red", "yellow"] },
  { space: 8, turtles: ["green"] },
];

const about = (name: string) => ({
  title: t(`welcome.${name}.title`),
  text: t(`welcome.${name}.text`),
});

export const WelcomePage = () => (
  <div class="stack">
    <section class="hero">
      <div class="stack">
        <Title>{t("site.name")}</Title>
        <p class="lead">{t("welcome.lead")}</p>
        <Actions>
          {isRegistrationOpen() ? (
            <Button kind="primary" onPress={playBots}>
              {t("welcome.play")}
            </Button>
          ) : (
            <LogInButton />
          )}
          <DeviceLink />
          <LinkButton href="/code">{t("code.link")}</LinkButton>
          <LinkButton href="/puzzle">{t("puzzle.title")}</LinkButton>
          <LinkButton href="/rules">{t("welcome.rules")}</LinkButton>
        </Actions>
      </div>
      <div class="garden">
        <Board towers={SCENE} />
      </div>
    </section>
    <div class="features">
      <Feature {...about("secret")} art={<Token />} />
      <Feature {...about("ride")} art={<TowerPicture colours={["green", "purple"]} />} />
      <Feature {...about("pace")} art={<CardFace card="red+2" />} />
    </div>
  </div>
);
