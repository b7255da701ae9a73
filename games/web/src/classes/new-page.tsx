// A class is a private club. This makes one, and leads on to its pupils.

import { t } from "../app/i18n.ts";
import { go } from "../app/navigation.ts";
import { Title } from "../app/title.tsx";
import { change } from "../store/change.ts";
import { TextField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";

export function NewClassPage() {
  const form = useForm("class", { name: "" });
  async function create() {
    const club = { ...form.values, visibility: "private" } as const;
    go(`/clubs/${(await change("POST /clubs", club, { resend: true })).id}/class`);
  }
  return (
    <div class="stack medium">
      <Title>{t("class.new")}</Title>
      <section class="panel">
        <p>{t("class.about")}</p>
        <Form form={form} submit={t("class.submit")} onSubmit={create}>
          <TextField field={form.fields.name} label={t("class.name")} maxLength={60} />
        </Form>
      </section>
    </div>
  );
}
