// The controls of a form. Each shows one field, with its label, its hint and its error.

import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";

import { t } from "../app/i18n.ts";
import { Button } from "./buttons.tsx";
import type { Field } from "./form.tsx";

interface Props<T> {
  field: Field<T>;
  label: string;
  hint?: string;
}

/** Pairs of a value and its label. */
export type Options<T> = readonly (readonly [T, ComponentChildren])[];

export const optionsOf = <T,>(values: readonly T[], label: (value: T) => ComponentChildren) =>
  values.map((value) => [value, label(value)] as const);

type Attributes = Pick<
  InputHTMLAttributes,
  "autocomplete" | "autocapitalize" | "enterkeyhint" | "maxLength" | "min" | "max" | "placeholder"
> & { required?: boolean; spellcheck?: boolean };

type Control = (attributes: { id: string; name: string }) => ComponentChildren;

let fieldCount = 0;

function Labelled<T>({ field, label, hint, children }: Props<T> & { children: Control }) {
  // Not useId, whose ids repeat in each root, such as a page and a dialog over it.
  const [id] = useState(() => `field-${++fieldCount}`);
  const notes = { "aria-describedby": `${id}-notes`, "aria-invalid": field.error && true };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, name: field.name, ...notes })}
      <div id={`${id}-notes`}>
        {hint && <p class="hint">{hint}</p>}
        <Notes field={field} />
      </div>
    </div>
  );
}

function Notes<T>({ field }: { field: Field<T> }) {
  const { error, theirs } = field;
  return (
    <>
      {error && <p class="error">{error}</p>}
      {theirs !== undefined && (
        <div class="conflict" role="status">
          <p>{t("common.changed_elsewhere")}</p>
          {typeof theirs === "string" && <blockquote>{theirs}</blockquote>}
          <div class="actions">
            <Button kind="small" onPress={() => field.set(theirs)}>
              {t("common.take_theirs")}
            </Button>
          </div>
        </div>
      )}
    </>
  );
}

type TextProps = Props<string> & Attributes & { type?: string; rows?: number };

/** With `rows`, it takes several lines. */
export function TextField({ field, label, hint, required = true, ...attributes }: TextProps) {
  const Tag = (attributes.rows ? "textarea" : "input") as "textarea";
  return (
    <Labelled field={field} label={label} hint={hint}>
      {(control) => (
        <Tag
          {...control}
          {...attributes}
          required={required}
          value={field.value}
          onInput={({ currentTarget }) => field.set(currentTarget.value)}
        />
      )}
    </Labelled>
  );
}

/** Empty means null. */
export function NumberField({ field, ...props }: Props<number | null> & Attributes) {
  const set = (text: string) => field.set(text ? Number(text) : null);
  const asText = { ...field, value: String(field.value ?? ""), theirs: undefined, set };
  return <TextField required={false} {...props} field={asText} type="number" />;
}

export function PasswordField({ isNew, ...props }: Props<string> & { isNew?: boolean }) {
  const autocomplete = isNew ? "new-password" : "current-password";
  const hint = isNew ? t("account.password_hint") : undefined;
  return <TextField {...props} type="password" autocomplete={autocomplete} hint={hint} />;
}

export function Select<T>({ options, ...props }: Props<T> & { options: Options<NoInfer<T>> }) {
  const { field } = props;
  return (
    <Labelled {...props}>
      {(control) => (
        <select
          {...control}
          value={String(field.value ?? "")}
          onChange={({ currentTarget }) => field.set(options[currentTarget.selectedIndex][0])}
        >
          {options.map(([value, text]) => (
            <option key={value} value={String(value ?? "")}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function Radios<T>({ field, label, options }: Props<T> & { options: Options<NoInfer<T>> }) {
  return (
    <fieldset>
      <legend>{label}</legend>
      <div class="chips">
        {options.map(([value, content]) => (
          <label key={value} class="chip">
            <input
              type="radio"
              name={field.name}
              checked={value === field.value}
              onChange={() => field.set(value)}
            />
            {content}
          </label>
        ))}
      </div>
      <Notes field={field} />
    </fieldset>
  );
}

export const Checkbox = ({ field, label }: Props<boolean>) => (
  <>
    <label class="checkbox">
      <input
        type="checkbox"
        name={field.name}
        checked={field.value}
        onChange={({ currentTarget }) => field.set(currentTarget.checked)}
      />
      {label}
    </label>
    <Notes field={field} />
  </>
);

export function Checkboxes<T>(props: Props<T[]> & { options: [T, string][]; class?: string }) {
  const { field, label, options } = props;
  function boxOf(value: T): Field<boolean> {
    const chosen = (isOn: boolean) =>
      options.map(([each]) => each).filter((each) => (each === value ? isOn : isChosen(each)));
    return { name: field.name, value: isChosen(value), set: (isOn) => field.set(chosen(isOn)) };
  }
  const isChosen = (value: T) => field.value.includes(value);
  return (
    <fieldset tabIndex={-1} aria-invalid={field.error ? true : undefined}>
      <legend>{label}</legend>
      <div class={props.class}>
        {options.map(([value, text]) => (
          <Checkbox key={value} field={boxOf(value)} label={text} />
        ))}
      </div>
      <Notes field={field} />
    </fieldset>
  );
}
