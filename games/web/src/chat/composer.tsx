// Where a player writes a message, or picks a set phrase.

import { useRef } from "preact/hooks";

import { useSeatLogin } from "../account/logins.ts";
import type { Api, Game } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { change } from "../store/change.ts";
import { readAll } from "../store/read.ts";
import { Button } from "../ui/buttons.tsx";
import { TextField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Actions, Hint } from "../ui/parts.tsx";
import { dateAndTime } from "../ui/time.js";

const MAX_LENGTH = 500;
const GROUPS: Api["PhraseGroup"][] = ["reaction", "bluff", "remark"];

interface Props {
  game: Game;
  page: Api["MessagePage"];
  onSent: () => void;
}

export function Composer({ game, page, onSent }: Props) {
  const login = useSeatLogin();
  const form = useForm("chat", { text: "" });
  const send = (message: Api["NewMessage"]) =>
    change(
      "POST /games/{game_id}/messages",
      { game_id: game.id, ...message },
      { login, resend: true },
    ).then(onSent);

  async function sendText() {
    const { text } = form.values;
    await send({ text });
    // They may have typed on while it was being sent.
    const typed = String(form.edits.peek().text?.value ?? "");
    if (typed.startsWith(text)) form.fields.text.set(typed.slice(text.length));
  }
  if (page.muted_until)
    return <Hint>{t("chat.silenced", { time: dateAndTime(page.muted_until) })}</Hint>;
  if (page.muted) return null;
  if (page.allowed === "off") return <Hint>{t("chat.why.off")}</Hint>;
  return (
    <div class="composer">
      {page.allowed === "free" && (
        <Form form={form} submit={t("chat.send")} kind="quiet" onSubmit={sendText}>
          <TextField
            field={form.fields.text}
            label={t("chat.write")}
            placeholder={t("chat.write")}
            maxLength={MAX_LENGTH}
            autocomplete="off"
            enterkeyhint="send"
          />
        </Form>
      )}
      <Phrases game={game} send={send} />
      {page.allowed !== "free" && <Hint>{whyPhrases(game, page)}</Hint>}
      <Actions>
        {page.unknown_players.map((username) => (
          <Button
            key={username}
            kind="small"
            onPress={() => change("PUT /me/follows/{username}", { username }, { login })}
          >
            {t("chat.know", { name: username })}
          </Button>
        ))}
      </Actions>
    </div>
  );
}

function Phrases({
  game,
  send,
}: {
  game: Game;
  send: (message: Api["NewMessage"]) => Promise<void>;
}) {
  const details = useRef<HTMLDetailsElement>(null);
  const waits = game.status === "active" && game.current_seat !== game.you?.seat;
  const all = readAll("GET /phrases", {}, { isFixed: true })?.results ?? [];
  const phrases = all.filter(({ phrase }) => waits || phrase !== "your_move");
  async function say(phrase: Api["Phrase"]) {
    await send({ phrase });
    details.current?.removeAttribute("open");
    details.current?.querySelector("summary")?.focus({ preventScroll: true });
  }
  return (
    <details ref={details} class="phrases">
      <summary>{t("chat.phrases")}</summary>
      <div class="phrase-groups">
        {GROUPS.map((group) => (
          <fieldset key={group}>
            <legend>{t(`chat.group.${group}`)}</legend>
            <div class="chips">
              {phrases
                .filter((each) => each.group === group)
                .map(({ phrase, text }) => (
                  <Button key={phrase} kind="small" onPress={() => say(phrase)}>
                    {text}
                  </Button>
                ))}
            </div>
          </fieldset>
        ))}
      </div>
    </details>
  );
}

function whyPhrases({ options }: Game, { among_strangers, unknown_players }: Api["MessagePage"]) {
  if (unknown_players.length) return t("chat.why.unknown");
  if (options.club && options.chat === "free" && !among_strangers) return t("chat.why.club");
  if (options.visibility === "private")
    return among_strangers ? t("chat.why.others") : t("chat.why.option");
  return among_strangers ? t("chat.why.public_free") : t("chat.why.public");
}
