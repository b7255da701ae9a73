// What the host of a waiting table can do.

import { useSeatLogin } from "../account/logins.ts";
import type { Login } from "../account/session.js";
import type { Api, Game, Seat } from "../api/types.ts";
import { listOf, t } from "../app/i18n.ts";
import { BOT_LEVELS, isFree } from "../game/view.ts";
import { change, changeOnce } from "../store/change.ts";
import { read, readAll } from "../store/read.ts";
import { Button } from "../ui/buttons.tsx";
import { ConfirmButton } from "../ui/dialogs.tsx";
import { TextField } from "../ui/fields.tsx";
import { Form, useForm } from "../ui/form.tsx";
import { Actions, Panel } from "../ui/parts.tsx";

const MOST_SUGGESTED = 12;

export const invite = (game_id: string, username: string, login?: Login | null) =>
  changeOnce("POST /games/{game_id}/invitations", { game_id, username }, ["already_seated"], login);

export function HostTools({ game }: { game: Game }) {
  const [login, game_id] = [useSeatLogin(), game.id];
  const form = useForm("invite", { username: "" });
  const invited = game.seats.flatMap((seat) => seat.invited ?? []);
  const addBot = (level: Api["BotLevel"]) =>
    change("POST /games/{game_id}/bots", { game_id, level }, { login, resend: true });
  const start = () =>
    changeOnce(
      "POST /games/{game_id}/start",
      { game_id, expected: { invited } },
      ["game_not_waiting"],
      login,
    );
  const cancel = () =>
    changeOnce("POST /games/{game_id}/cancel", { game_id }, ["game_not_waiting"], login);
  const warning = invited.length ? t("waiting.warning.start", { names: listOf(invited) }) : "";
  return (
    <Panel title={t("waiting.tools")}>
      <Form
        form={form}
        submit={t("waiting.invite")}
        kind="quiet"
        onSubmit={() => invite(game_id, form.values.username, login)}
      >
        <TextField
          field={form.fields.username}
          label={t("waiting.invite_name")}
          autocomplete="off"
          autocapitalize="none"
        />
      </Form>
      {game.seats.some(isFree) &&
        (login?.pupilOf ? (
          <Classmates game={game} club_id={login.pupilOf} />
        ) : (
          <Suggestions game={game} />
        ))}
      {game.waiting?.can_add_bot && (
        <Choices
          legend={t("waiting.add_bot")}
          values={BOT_LEVELS}
          label={(level) => t(`bot.${level}`)}
          onPress={addBot}
        />
      )}
      <hr />
      <Actions>
        {game.waiting?.can_start && (
          <ConfirmButton kind="primary" question={warning} onPress={start}>
            {t("waiting.start")}
          </ConfirmButton>
        )}
        <ConfirmButton question={t("waiting.cancel_question")} onPress={cancel}>
          {t("waiting.cancel")}
        </ConfirmButton>
      </Actions>
    </Panel>
  );
}

interface ChoicesProps<T> {
  legend: string;
  values: T[];
  label: (value: T) => string;
  onPress: (value: T) => unknown;
}

const Choices = <T extends string>({ legend, values, label, onPress }: ChoicesProps<T>) =>
  values.length > 0 && (
    <fieldset>
      <legend>{legend}</legend>
      <Actions>
        {values.map((value) => (
          <Button key={value} kind="small" onPress={() => onPress(value)}>
            {label(value)}
          </Button>
        ))}
      </Actions>
    </fieldset>
  );

function Classmates({ game, club_id }: { game: Game; club_id: string }) {
  const present = game.seats.map((seat) => seat.player ?? seat.invited);
  const members = readAll("GET /clubs/{club_id}/members", { club_id, limit: 200 })?.results ?? [];
  const names = members.map(({ player }) => player).filter((name) => !present.includes(name));
  return (
    <Choices
      legend={t("class.invite")}
      values={names.sort(Intl.Collator().compare)}
      label={String}
      onPress={(name) => invite(game.id, name)}
    />
  );
}

/** A button for each of those whom I follow or have lately played. */
function Suggestions({ game }: { game: Game }) {
  const login = useSeatLogin();
  const present = game.seats.map((seat) => seat.player ?? seat.invited);
  const [followed, played] = (["GET /me/follows", "GET /me/opponents"] as const).map((route) =>
    (read(route, {}, { login })?.results ?? [])
      .map(({ username }) => username)
      .filter((name) => !present.includes(name))
      .slice(0, MOST_SUGGESTED),
  );
  const buttons = { label: String, onPress: (name: string) => invite(game.id, name, login) };
  return (
    <>
      <Choices legend={t("people.invite_followed")} values={followed} {...buttons} />
      <Choices
        legend={t("people.invite_played")}
        values={played.filter((name) => !followed.includes(name))}
        {...buttons}
      />
    </>
  );
}

export function RemoveButton({ game, seat }: { game: Game; seat: Seat }) {
  const login = useSeatLogin();
  const { player, invited, bot } = seat;
  const warning = game.invite ? "remove_private" : "remove";
  const question = player ? t(`waiting.warning.${warning}`, { name: player }) : "";
  const input = { game_id: game.id, number: seat.seat, expected: { player, invited, bot } };
  return (
    <ConfirmButton
      kind="small"
      question={game.is_rematch ? t("waiting.warning.remove_rematch") : question}
      onPress={() =>
        changeOnce("DELETE /games/{game_id}/seats/{number}", input, ["seat_not_removable"], login)
      }
    >
      {t("waiting.remove")}
    </ConfirmButton>
  );
}
