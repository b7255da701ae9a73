// My cards: picking one, seeing what it would do, and playing it.

import { cardFace } from "../art/card.js";
import { turtlePicture } from "../art/turtle.js";
import { fill, focusKey, html } from "../dom.js";
import { isMyTurn, isOver, ownSeat } from "../game/facts.js";
import { movableTurtles, move } from "../game/track.js";
import { colourName, describeCard, describeMotion, whyUnplayable } from "../game/words.js";
import { capitalised, t } from "../i18n.js";
import { button } from "../ui/controls.js";
import { radios } from "../ui/forms.js";
import { secretTurtle } from "./secret.js";

export class Hand {
  #cards = html("div.cards");
  #choice = html("div.choice", { onchange: (event) => this.#choose(event.target.value) });
  #advice = html("p.advice", { role: "status" });
  #action = html("div.hand-action");
  #feed;
  #board;
  #scene;
  #picked = null; // an index into the hand
  #turtle = null;
  #sending = false;

  constructor(feed, board) {
    this.#feed = feed;
    this.#board = board;
    board.onTurtleClick = (turtle) => this.#choose(turtle);
    this.element = html(
      "section.panel.hand",
      html("div.hand-top", html("h2", t("hand.title")), feed.game.you && secretTurtle(feed.game)),
      this.#cards,
      this.#choice,
      html("div.hand-bottom", this.#advice, this.#action),
    );
  }

  draw(scene = this.#scene) {
    const { game, settled } = scene;
    if (String(game.you?.hand) !== String(this.#scene?.game.you?.hand)) this.#picked = null;
    this.#scene = scene;
    this.element.hidden = !game.you || (settled && isOver(game));
    if (this.element.hidden) return this.#board.preview(null);

    const card = game.you.hand[this.#picked];
    const turtles = card && settled ? movableTurtles(game.towers, card) : [];
    if (settled && !turtles.includes(this.#turtle)) this.#turtle = turtles[0];
    const motion =
      turtles.length > 0 ? move(game.towers, card, this.#turtle, game.options.start_towers) : null;

    this.#board.preview(motion, turtles.length > 1 ? turtles : []);
    fill(
      this.#cards,
      game.you.hand.map((each, index) => this.#card(each, index)),
    );
    fill(this.#choice, turtles.length > 1 && turtleChoice(turtles, this.#turtle));
    fill(this.#advice, this.#adviceOn(card, motion));
    fill(this.#action, this.#actionFor(motion));
  }

  #card(card, index) {
    const playable = movableTurtles(this.#scene.game.towers, card).length > 0;
    const attributes = {
      "data-key": `card-${index}`,
      "aria-pressed": index === this.#picked,
      "aria-label": describeCard(card),
      title: playable ? null : whyUnplayable(card),
      onclick: () => this.#pick(index),
    };
    return html(playable ? "button.card" : "button.card.unplayable", attributes, cardFace(card));
  }

  #adviceOn(card, motion) {
    const { game, settled } = this.#scene;
    const { state } = ownSeat(game);
    if (state !== "playing") return t(`hand.${state}`);
    if (!settled) return "";
    if (motion) return capitalised(describeMotion(motion));
    if (card) return whyUnplayable(card);
    return isMyTurn(game) ? t("hand.pick") : t("hand.wait");
  }

  #actionFor(motion) {
    const { game } = this.#scene;
    if (ownSeat(game).state === "away") {
      return button(t("hand.reclaim"), () => this.#feed.reclaim(), "primary");
    }
    return motion && isMyTurn(game) && button(t("hand.play"), () => this.#play(), "primary");
  }

  #pick(index) {
    if (this.#sending) return;
    this.#picked = index === this.#picked ? null : index;
    this.draw();
  }

  #choose(turtle) {
    const { game } = this.#scene;
    const card = game.you?.hand[this.#picked];
    if (this.#sending || !card || !movableTurtles(game.towers, card).includes(turtle)) return;
    this.#turtle = turtle;
    this.draw();
  }

  async #play() {
    if (this.#sending) return;
    const { turn, you } = this.#scene.game;
    this.#sending = true;
    focusKey(this.#cards, "card-0"); // the button is about to go
    try {
      await this.#feed.play({ turn, card: you.hand[this.#picked], turtle: this.#turtle });
    } finally {
      this.#sending = false;
      this.#picked = null;
      this.draw();
    }
  }
}

function turtleChoice(turtles, chosen) {
  const options = turtles.map((turtle) => [turtle, [turtlePicture(turtle), colourName(turtle)]]);
  return radios("turtle", t("hand.which"), options, chosen);
}
