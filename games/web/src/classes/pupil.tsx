// One pupil's line on the organisers' page.

import { useState } from "preact/hooks";

import type { Api } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { PlayerName } from "../people/names.tsx";
import { change, changeOnce } from "../store/change.ts";
import { Button } from "../ui/buttons.tsx";
import { ConfirmButton } from "../ui/dialogs.tsx";
import { toast } from "../ui/feedback.ts";
import { TextField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Actions, Hint, Row } from "../ui/parts.tsx";
import { dateAndTime, roughDuration, secondsUntil } from "../ui/time.js";

/** A repeat only replaces the code whose answer was lost. */
export const newCard = (club_id: string, username: string) =>
  change("POST /clubs/{club_id}/pupils/{username}/code", { club_id, username }, { resend: true });

export function PupilRow(props: {
  club_id: string;
  pupil: Api["Pupil"];
  show: (cards: Api["LoginCard"][]) => void;
}) {
  const { club_id, pupil, show } = props;
  const { username: name, seen_at, games, wins, beaten, turns } = pupil;
  const [isOpen, setOpen] = useState(false);
  const facts = [
    seen_at ? t("class.seen", { time: dateAndTime(seen_at) }) : t("class.never_seen"),
    games && t("class.record", { games, wins }),
    beaten && t("class.beaten", { level: t(`bot.${beaten}`) }),
  ];
  const details = (
    <>
      <Hint>{facts.filter(Boolean).join(" · ")}</Hint>
      {turns.length > 0 && (
        <p>
          <a href={`/games/${turns[0].game}`}>
            {t("class.to_move", {
              count: turns.length,
              time: roughDuration(Math.max(0, -secondsUntil(turns[0].since))),
            })}
          </a>
        </p>
      )}
    </>
  );
  return (
    <Row
      title={<PlayerName name={name} isBot={false} />}
      details={details}
      below={isOpen && <Changes club_id={club_id} name={name} />}
    >
      <ConfirmButton
        kind="small"
        question={t("class.new_code_question", { name })}
        onPress={async () => show([await newCard(club_id, name)])}
      >
        {t("class.new_code")}
      </ConfirmButton>
      <Button kind="small" onPress={() => setOpen(!isOpen)}>
        {isOpen ? t("class.fewer") : t("class.more")}
      </Button>
    </Row>
  );
}

function Changes({ club_id, name }: { club_id: string; name: string }) {
  const form = useForm(`pupil ${name}`, { new_name: name });
  const path = { club_id, username: name };
  const rename = () =>
    changeOnce("PATCH /clubs/{club_id}/pupils/{username}", { ...path, ...form.values }, [
      "not_found",
    ]);
  async function release() {
    const { username } = await change("POST /clubs/{club_id}/pupils/{username}/release", path);
    toast(t("class.released", { name: username }));
  }
  const remove = () => changeOnce("DELETE /clubs/{club_id}/pupils/{username}", path, ["not_found"]);
  return (
    <div class="stack">
      <Form form={form} submit={t("class.rename")} kind="small" onSubmit={rename}>
        <TextField field={form.fields.new_name} label={t("account.name")} maxLength={30} />
      </Form>
      <Actions>
        <ConfirmButton
          kind="small"
          question={t("class.release_question", { name })}
          onPress={release}
        >
          {t("class.release")}
        </ConfirmButton>
        <ConfirmButton
          kind="small danger"
          question={t("class.delete_question", { name })}
          onPress={remove}
        >
          {t("common.delete")}
        </ConfirmButton>
      </Actions>
    </div>
  );
}
