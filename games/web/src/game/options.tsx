// A table's options: their fields in a form, and their badges.

import { session } from "../account/session.js";
import type { Api, Colour } from "../api/types.ts";
import { t } from "../app/i18n.ts";
import { TurtlePicture } from "../art/turtle.tsx";
import { Checkbox, NumberField, optionsOf, Radios, Select, TextField } from "../ui/fields.tsx";
import type { Field, Fields } from "../ui/form.tsx";
import { Badge, Details, type Parent } from "../ui/parts.tsx";
import { DAY, duration, HOUR, MINUTE } from "../ui/time.js";
import { colourName } from "./words.ts";

const times = (...all: number[]) => optionsOf(all, (seconds) => duration(seconds));
const days = (...counts: number[]) => counts.map((count) => count * DAY);

export const TURN_SECONDS = [30, MINUTE, 5 * MINUTE, HOUR, 12 * HOUR, ...days(1, 2, 3, 7, 14)];

const USUAL_CHAT = { private: "free", public: "phrases" };

type Options = Pick<Api["NewGame"], keyof Api["ChosenOptions"]>;

/** What every form for tables has. Each adds the other options that it offers. */
export const COMMON_OPTIONS = {
  turn_seconds: DAY,
  bank_seconds: 0,
  pause_nights: true,
  pause_weekends: false,
  open_turtles: false,
  chat: undefined as Api["Chat"] | undefined,
  on_timeout: "skip" as Api["OnTimeout"],
  start_towers: "keep" as Api["StartTowers"],
};

export const SINGLE_TABLE_OPTIONS = {
  name: "",
  series_length: 1 as number | null,
  first_player: "youngest" as Api["FirstPlayer"],
};

type Common = typeof COMMON_OPTIONS;
type Extra = typeof SINGLE_TABLE_OPTIONS & { rated: boolean; fill_after_seconds: number | null };

const mayPause = (turnSeconds: number) => turnSeconds >= HOUR;
const mayRate = (hasOpenTurtles: boolean) =>
  !hasOpenTurtles && !session()?.isGuest && !session()?.pupilOf;

/** An option that the form hides is sent as off. */
export const applicable = <T extends Common & Partial<Extra>>(values: T) => ({
  ...values,
  pause_nights: values.pause_nights && mayPause(values.turn_seconds),
  pause_weekends: values.pause_weekends && mayPause(values.turn_seconds),
  rated: values.rated && mayRate(values.open_turtles),
  series_length: values.series_length ?? undefined,
});

interface Props extends Parent {
  fields: Fields<Common> & Partial<Fields<Extra>>;
  beside?: Parent["children"];
  afterFlags?: Parent["children"];
  more?: Parent["children"];
}

/** `beside` stands by the time for a turn, the children follow the name, and `more` is folded. */
export function OptionFields({ fields, beside, afterFlags, more, children }: Props) {
  const { name, series_length, rated, fill_after_seconds, first_player } = fields;
  const flag = (field: Field<boolean>) => (
    <Checkbox field={field} label={t(`new.flag.${field.name}`)} />
  );
  return (
    <>
      <div class="columns">
        <Select
          field={fields.turn_seconds}
          label={t("new.turn_seconds")}
          options={times(...TURN_SECONDS)}
        />
        {series_length && (
          <NumberField
            field={series_length}
            label={t("new.series_length")}
            hint={t("new.series_hint")}
            min={1}
            max={15}
          />
        )}
        {beside}
      </div>
      {name && !session()?.pupilOf && (
        <TextField field={name} label={t("new.name")} required={false} maxLength={80} />
      )}
      {children}
      {mayPause(fields.turn_seconds.value) &&
        [fields.pause_nights, fields.pause_weekends].map(flag)}
      {flag(fields.open_turtles)}
      {rated && mayRate(fields.open_turtles.value) && flag(rated)}
      {afterFlags}
      <Details summary={t("new.more")}>
        {more}
        <Select
          field={fields.bank_seconds}
          label={t("new.bank_seconds")}
          hint={t("new.bank_hint")}
          options={[
            [0, t("new.no_bank")],
            ...times(MINUTE, 5 * MINUTE, HOUR, ...days(1, 3, 7, 30)),
          ]}
        />
        {fill_after_seconds && (
          <Select
            field={fill_after_seconds}
            label={t("new.fill_after_seconds")}
            options={[
              [null, t("new.never_fill")],
              ...times(30, MINUTE, 5 * MINUTE, HOUR, 12 * HOUR, ...days(1, 3)),
            ]}
          />
        )}
        <Select
          field={fields.chat}
          label={t("new.chat")}
          hint={t("new.chat_hint")}
          options={[[undefined, t("new.chat_usual")], ...chatModes()]}
        />
        <Choice field={fields.on_timeout} values={["skip", "bot"]} />
        {first_player && <Choice field={first_player} values={["youngest", "random"]} />}
        <Choice field={fields.start_towers} values={["keep", "split"]} />
      </Details>
    </>
  );
}

export const chatModes = () =>
  optionsOf(["free", "phrases", "off"] as const, (mode) => t(`option.chat.${mode}`));

export const Choice = <T extends string>({ field, values }: { field: Field<T>; values: T[] }) => (
  <Radios
    field={field}
    label={t(`new.choice.${field.name}`)}
    options={optionsOf(values, (value) => t(`new.choice.${field.name}.${value}`))}
  />
);

export const turtleOptions = (turtles: Colour[]) =>
  optionsOf(turtles, (colour) => (
    <>
      <TurtlePicture colour={colour} />
      {colourName(colour)}
    </>
  ));

export const OwnTurtleField = (props: { field: Field<Colour | null>; turtles: Colour[] }) => (
  <Radios
    field={props.field}
    label={t("new.turtle")}
    options={[[null, t("new.by_lot")], ...turtleOptions(props.turtles)]}
  />
);

/** The time for a turn, and each option that differs from its default. */
export function describeOptions(options: Options, visibility = options.visibility): string[] {
  const { turn_seconds, bank_seconds, series_length: count = 1, chat } = options;
  const flags = ["pause_nights", "pause_weekends", "open_turtles", "rated"] as const;
  const texts = [
    t("option.turn", { time: duration(turn_seconds) }),
    bank_seconds && t("option.bank", { time: duration(bank_seconds) }),
    count > 1 && t("option.series", { count }),
    options.visibility === "private" && t("option.choice.visibility.private"),
    ...flags.map((name) => options[name] && t(`option.flag.${name}`)),
    chat && visibility && chat !== USUAL_CHAT[visibility] && t(`option.chat.${chat}`),
    options.on_timeout === "bot" && t("option.choice.on_timeout.bot"),
    options.first_player === "random" && t("option.choice.first_player.random"),
    options.start_towers === "split" && t("option.choice.start_towers.split"),
  ];
  return texts.filter((text) => typeof text === "string");
}

export const Badges = ({ texts, children }: Parent & { texts: string[] }) => (
  <p class="badges">
    {texts.map((text) => (
      <Badge key={text}>{text}</Badge>
    ))}
    {children}
  </p>
);
