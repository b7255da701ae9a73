// Pasting a class list. It shows what was understood before anyone is made.

import { useState } from "preact/hooks";

import { ConnectionLost } from "../api/requests.ts";
import type { Api } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { change } from "../store/change.ts";
import { toast } from "../ui/feedback.ts";
import { TextField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Hint } from "../ui/parts.tsx";

type Proposal = Api["ProposedName"];

export function ListForm(props: { club_id: string; show: (cards: Api["LoginCard"][]) => void }) {
  const form = useForm("pupils", { names: "" });
  const [checked, setChecked] = useState<{ text: string; found: Proposal[] }>();
  const text = form.values.names;
  const input = { club_id: props.club_id, names: text.split("\n") };
  const found = checked?.text === text ? checked.found : [];
  const isReady = found.length > 0 && found.every(({ problem }) => !problem);

  async function check() {
    const { results } = await change("POST /clubs/{club_id}/pupil-names", input, { resend: true });
    setChecked({ text, found: results });
  }
  async function make() {
    setChecked(undefined); // so that a second try first shows who is in the class by then
    try {
      props.show((await change("POST /clubs/{club_id}/pupils", input)).results);
    } catch (error) {
      if (!(error instanceof ConnectionLost)) throw error;
      toast(t("class.answer_lost"));
    }
  }
  return (
    <Form
      form={form}
      submit={isReady ? t("class.make", { count: found.length }) : t("class.check")}
      clears={isReady ? undefined : []}
      onSubmit={isReady ? make : check}
    >
      <TextField
        field={form.fields.names}
        label={t("class.list")}
        hint={t("class.list_hint")}
        rows={8}
        spellcheck={false}
      />
      <div role="status" class="stack">
        {found.length > 0 && (
          <>
            <p>{isReady ? t("class.understood") : t("class.mend")}</p>
            <ol class="proposed">{found.map(line)}</ol>
          </>
        )}
      </div>
    </Form>
  );
}

const line = ({ name, username, problem, in_club }: Proposal, index: number) => (
  <li key={index}>
    <strong>{username ?? name}</strong>
    {problem && <p class="error">{problem}</p>}
    {username && username !== name && (
      <Hint>{in_club ? t("class.in_club", { name }) : t("class.numbered", { name })}</Hint>
    )}
  </li>
);
