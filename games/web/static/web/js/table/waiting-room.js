// A table before the deal: taking a seat, inviting others, and the host's tools.

import { api } from "../api.js";
import { token } from "../art/turtle.js";
import { poll } from "../connection.js";
import { fill, html } from "../dom.js";
import { BOT_LEVELS, isFree, isOver, wasDealt } from "../game/facts.js";
import { COLOURS } from "../game/track.js";
import { t } from "../i18n.js";
import { go, leadingBack, reload } from "../navigation.js";
import { session } from "../session.js";
import {
  actions,
  badge,
  button,
  copyable,
  dangerButton,
  hint,
  linkButton,
  panel,
} from "../ui/controls.js";
import { field, form } from "../ui/forms.js";
import { report } from "../ui/notices.js";
import { dateAndTime } from "../ui/time.js";
import { turtleToOwn } from "../ui/turtle-choice.js";
import { optionBadges } from "./about.js";
import { playerLink, seatToken } from "./seats.js";

const POLL_MS = 2000;

export class WaitingRoom {
  #seats = html("ul.seats.roomy");
  #ownPart = html("div.stack");
  #hostActions = actions();
  #hostPart = this.#hostTools();
  #game;
  #invite;

  /** `refetch` asks for the game again, with the invitation's code if there is one. */
  constructor(game, { invite, refetch, signal }) {
    this.#invite = invite;
    this.element = html(
      "div.stack.medium",
      html("h1", t("waiting.title")),
      html("p.badges", optionBadges(game)),
      html("section.panel", this.#seats, this.#ownPart),
      this.#hostPart,
      hint(t("waiting.expires", { time: dateAndTime(game.expires_at) })),
    );
    this.#show(game);

    const refresh = async () => {
      const before = this.#game;
      const latest = await refetch();
      // An action's answer may have overtaken this one.
      if (!signal.aborted && this.#game === before) this.#show(latest);
    };
    poll(signal, POLL_MS, refresh).catch((error) =>
      error.status === 404 ? reload() : report(error),
    );
  }

  #show(game) {
    if (wasDealt(game) || isOver(game)) return reload();
    const unchanged = JSON.stringify(game) === JSON.stringify(this.#game);
    this.#game = game;
    if (unchanged) return;
    const isHost = game.you?.seat === game.host_seat;
    fill(
      this.#seats,
      game.seats.map((seat) => this.#seatRow(seat, isHost)),
    );
    fill(this.#ownPart, game.you ? this.#forSeated() : this.#forVisitor());
    this.#hostPart.hidden = !isHost;
    const present = game.seats.filter((seat) => seat.player || seat.bot);
    fill(
      this.#hostActions,
      present.length > 1 && button(t("waiting.start"), () => this.#post("start"), "primary"),
      dangerButton(t("waiting.cancel"), t("waiting.cancel_question"), () => this.#post("cancel")),
    );
  }

  async #post(action, body) {
    this.#show(await api.post(`/games/${this.#game.id}/${action}`, body));
  }

  async #withdraw(action) {
    await api.post(`/games/${this.#game.id}/${action}`);
    go("/");
  }

  #seatRow(seat, isHost) {
    const game = this.#game;
    if (isFree(seat)) return html("li.seat.free", token(null), t("waiting.free"));
    const remove = async () => this.#show(await api.delete(`/games/${game.id}/seats/${seat.seat}`));
    return html(
      "li.seat",
      seatToken(seat.turtle),
      html(
        "div.seat-name",
        seat.invited ? [seat.invited, badge(t("waiting.invited"))] : playerLink(seat, game.seats),
        seat.seat === game.host_seat && badge(t("waiting.host")),
        seat.seat === game.you?.seat && badge(t("seat.you")),
      ),
      isHost && seat.seat !== game.host_seat && button(t("waiting.remove"), remove, "small"),
    );
  }

  #forSeated() {
    const { id, invite } = this.#game;
    // Not `invite_url`: the address by which this browser reached the server is known to work.
    const address = `${location.origin}/#/games/${id}${invite ? `?invite=${invite}` : ""}`;
    return [
      copyable(t("waiting.link"), address),
      actions(button(t("waiting.leave"), () => this.#withdraw("leave"))),
    ];
  }

  #forVisitor() {
    const { seats, options } = this.#game;
    if (!session()) {
      return actions(
        linkButton(t("waiting.sign_up"), leadingBack("/signup"), "primary"),
        linkButton(t("nav.log_in"), leadingBack("/login")),
      );
    }
    const held = seats.find((seat) => seat.invited === session().username);
    if (!held && !seats.some(isFree)) return hint(t("waiting.full"));
    const untaken = COLOURS.filter((turtle) =>
      seats.every((seat) => seat === held || seat.turtle !== turtle),
    );
    const onSubmit = (data) =>
      this.#post("join", { invite: this.#invite, turtle: data.get("turtle") || null });
    const submit = held ? t("waiting.accept") : t("waiting.join");
    return [
      form({ submit, onSubmit }, options.open_turtles && turtleToOwn(untaken)),
      held && actions(button(t("waiting.decline"), () => this.#withdraw("decline"))),
    ];
  }

  #hostTools() {
    const onSubmit = async (data) => {
      await this.#post("invitations", { username: data.get("username") });
      invitation.reset();
    };
    const invitation = form(
      { submit: t("waiting.invite"), onSubmit, look: "quiet" },
      field("username", t("waiting.invite_name"), { autocomplete: "off", autocapitalize: "none" }),
    );
    const bots = BOT_LEVELS.map((level) =>
      button(t(`bot.${level}`), () => this.#post("bots", { level })),
    );
    return panel(
      t("waiting.tools"),
      invitation,
      html("fieldset", html("legend", t("waiting.add_bot")), actions(bots)),
      html("hr"),
      this.#hostActions,
    );
  }
}
