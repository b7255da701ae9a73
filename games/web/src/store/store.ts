// The one store of what the server said. An entry lasts for as long as something on screen reads
// it, and is fetched again whenever it may have changed.

import { type Signal, signal } from "@preact/signals";

import { retry, retryInBackground } from "../api/connection.js";
import type { Message } from "../api/types.ts";

export interface Source<T> {
  load(previous: T | undefined): Promise<T>;
  isChangedBy(message: Message, data: T | undefined): boolean;
  /** The milliseconds until the next poll, for what no stream reports. */
  pollIn(data: T | undefined): number | false;
  /** It is fetched once. */
  isFixed?: boolean;
}

export interface State<T> {
  data?: T;
  error?: unknown;
}

const entries = new Map<string, Entry<unknown>>();
const changesUnderWay = new Set<Promise<unknown>>();

export const nextTask = () => new Promise((resolve) => setTimeout(resolve));

class Entry<T> {
  state: Signal<State<T>>;
  fetching?: Promise<void>;
  firstAnswer?: Promise<State<T>>;
  isWatched = false;
  isLoaded = false;
  #isOutdated = false;
  #heardDuringFetch: Message[] = [];
  #timer?: number;
  #lifetime = new AbortController();

  constructor(public source: Source<T>) {
    const watched = () => {
      this.isWatched = true;
      if (!this.isLoaded && !this.fetching) this.refresh();
    };
    const unwatched = () => {
      this.isWatched = false;
      nextTask().then(dropUnwatched); // another component may take it over in the same render
    };
    this.state = signal({}, { watched, unwatched });
  }

  /** Calls made during a fetch lead to one more, so an old answer never replaces a newer one. */
  refresh(): Promise<void> {
    this.#isOutdated = true;
    return (this.fetching ??= this.#fetchUntilCurrent().finally(() => (this.fetching = undefined)));
  }

  receive(messages: Message[]): void {
    if (this.#isChangedBy(messages)) this.refresh();
    else if (this.fetching) this.#heardDuringFetch.push(...messages);
  }

  drop(): void {
    this.#lifetime.abort();
    clearTimeout(this.#timer);
  }

  #isChangedBy(messages: Message[]): boolean {
    const { data } = this.state.peek();
    return messages.some((message) => this.source.isChangedBy(message, data));
  }

  async #fetchUntilCurrent(): Promise<void> {
    clearTimeout(this.#timer);
    while (this.#isOutdated) {
      // A change may end by leaving the page, whose data would then be a 404.
      await Promise.all(this.isLoaded ? changesUnderWay : []);
      if (this.#lifetime.signal.aborted || !this.isWatched) return;
      this.#isOutdated = false;
      const answer = this.#fetch();
      this.firstAnswer ??= answer;
      this.state.value = await answer;
      this.isLoaded = true;
      // What did not concern the old answer may concern this one, such as a game that it now lists.
      if (this.#isChangedBy(this.#heardDuringFetch.splice(0))) this.#isOutdated = true;
    }
    const delay = !this.#lifetime.signal.aborted && this.source.pollIn(this.state.peek().data);
    // A hidden tab catches up when it is shown.
    if (delay) this.#timer = setTimeout(() => document.hidden || this.refresh(), delay);
  }

  async #fetch(): Promise<State<T>> {
    const { data } = this.state.peek();
    const persist = this.isLoaded ? retryInBackground : retry;
    try {
      return { data: await persist(this.#lifetime.signal, () => this.source.load(data)) };
    } catch (error) {
      return { data, error };
    }
  }
}

/** Call it while rendering, or in an effect. Either runs again when the state changes. */
export function watch<T>(key: string, makeSource: (refresh: () => void) => Source<T>): State<T> {
  if (!entries.has(key)) entries.set(key, new Entry(makeSource(() => entries.get(key)?.refresh())));
  return (entries.get(key) as Entry<T>).state.value;
}

export function dropUnwatched(): void {
  for (const [key, entry] of entries) {
    if (entry.isWatched) continue;
    entry.drop();
    entries.delete(key);
  }
}

/** Fetch again whatever these messages concern. */
export function receive(messages: Message[]): void {
  for (const entry of entries.values()) entry.receive(messages);
}

/** For news that this tab has from elsewhere than the inbox stream. */
export function invalidate(type: string, data: Message["data"] = {}): Promise<void> {
  receive([{ id: null, type, data }]);
  return refreshed();
}

/** For when messages may have been missed. */
export function refreshAll(): void {
  for (const entry of entries.values()) if (!entry.source.isFixed) entry.refresh();
}

/** Everything is fetched again after a change, and nothing while it is under way. */
export function duringChange<T>(change: Promise<T>): Promise<T> {
  const hold = change.then(refreshAll, refreshAll).then(nextTask);
  changesUnderWay.add(hold);
  hold.then(() => changesUnderWay.delete(hold));
  return change;
}

/** Resolves once the fetches that are under way have ended. */
export async function refreshed(): Promise<void> {
  await Promise.all([...entries.values()].map((entry) => entry.fetching));
}

/** Resolves once everything that is read has arrived, and what is read because of that. */
export async function loaded(): Promise<void> {
  await nextTask(); // for the screen to render, and to ask
  const pending = [...entries.values()].filter((entry) => !entry.isLoaded && entry.firstAnswer);
  if (!pending.length) return;
  await Promise.all(pending.map((entry) => entry.firstAnswer));
  await loaded();
}
