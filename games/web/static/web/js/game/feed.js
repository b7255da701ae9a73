// One game's view and log, kept up to date.

import { api, getAll } from "../api.js";
import { follow, persist, poll, postOnce } from "../connection.js";
import { secondsUntil } from "../ui/time.js";
import { isOver, seriesGoesOn } from "./facts.js";
import { retrace } from "./track.js";

const REMATCH_POLL_MS = 5000;

export class Feed {
  steps = [];
  onChange = () => {};
  #events = [];
  #path;
  #signal;

  static async open(game, signal) {
    const feed = new Feed(game, signal);
    await feed.#accept(game);
    return feed;
  }

  constructor(game, signal) {
    this.game = game;
    this.#path = `/games/${game.id}`;
    this.#signal = signal;
  }

  /** The view and the log arrive separately, so for a moment either may be ahead. */
  get isConsistent() {
    return this.game.last_event === this.#events.length;
  }

  async follow() {
    await follow(this.#signal, {
      path: () => `${this.#path}/stream?after=${this.#events.length}`,
      onOpen: () => this.#refresh(),
      onEvents: (events) => this.#receive(events),
      done: () => isOver(this.game) && this.isConsistent,
    });
    // The log has ended, so no event tells of a rematch.
    if (this.game.you && !seriesGoesOn(this.game)) {
      await poll(this.#signal, REMATCH_POLL_MS, () =>
        this.#refresh().then(() => this.game.rematch),
      );
    }
  }

  play(move) {
    return this.#change(postOnce(this.#signal, `${this.#path}/moves`, move));
  }

  resign() {
    return this.#change(api.post(`${this.#path}/resign`));
  }

  reclaim() {
    return this.#change(api.post(`${this.#path}/reclaim`));
  }

  async #change(request) {
    try {
      const game = await request;
      await persist(this.#signal, () => this.#accept(game));
    } catch (error) {
      // A conflict means that the game has moved on from what the player saw.
      if (error.status === 409) await persist(this.#signal, () => this.#refresh());
      throw error;
    }
  }

  async #receive(events) {
    this.#append(events);
    // A vacation or an outage moves a deadline without an event.
    const overdue = this.game.deadline && secondsUntil(this.game.deadline) < 0;
    if (!this.isConsistent || overdue) await this.#refresh();
  }

  async #refresh() {
    await this.#accept(await api.get(this.#path));
  }

  async #accept(game) {
    if (game.last_event > this.#events.length) {
      this.#append(await getAll(`${this.#path}/events?after=${this.#events.length}`));
    }
    if (game.last_event >= this.game.last_event) this.game = game;
    this.onChange();
  }

  #append(events) {
    this.#events.push(...events.filter((event) => event.seq > this.#events.length));
    this.steps = retrace(this.#events, this.game.options.start_towers);
  }
}
