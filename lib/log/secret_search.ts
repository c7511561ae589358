import { unitAt } from "../text/characters.ts";

/** Where a secret is, as offsets into a text. */
export interface SecretSpan {
  start: number;
  end: number;
  /** Whether it is a later line of the secret before it, and so is not counted. */
  continues?: boolean;
}

/** A state of the automaton: the start of some pattern that the text now ends with. */
interface SearchState {
  length: number;
  /** The length of the longest pattern that ends here, or 0. */
  found: number;
  /** The first way on. Most states have only one, and a map for each would be most of the memory. */
  unit: number;
  next: SearchState | undefined;
  branches: Map<number, SearchState> | undefined;
  /** The longest shorter start that the text also ends with. */
  fallback: SearchState | undefined;
}

/** Finds many strings at once in text that comes in chunks, in linear time (Aho-Corasick). */
export class SecretSearch {
  readonly patterns: readonly string[];
  /** The patterns' total length. */
  readonly size: number;
  readonly #root = newState(0);
  #state = this.#root;
  /** By the low byte of a character, whether a pattern may start with it. */
  readonly #mayStart = new Uint8Array(256);

  constructor(patterns: readonly string[]) {
    this.patterns = patterns;
    this.size = patterns.reduce((sum, { length }) => sum + length, 0);
    for (const pattern of patterns) this.#insert(pattern);
    // Breadth first, as each fallback is found through the fallbacks of shorter states.
    const queue = [this.#root];
    for (const state of queue) {
      const link = (next: SearchState, unit: number): void => {
        next.fallback = state.fallback ? step(state.fallback, unit) : this.#root;
        next.found ||= next.fallback.found;
        queue.push(next);
      };
      if (state.next) link(state.next, state.unit);
      state.branches?.forEach(link);
    }
  }

  /** How many of the last characters may be the start of a pattern. */
  get pending(): number {
    return this.#state.length;
  }

  /** Searches the next chunk. An offset is negative for a match that began in an earlier one. */
  push(chunk: string, onMatch: (start: number, end: number) => void): void {
    this.#state = this.#scan(chunk, { from: this.#state, onMatch });
  }

  /** Forgets the chunks so far. */
  reset(): void {
    this.#state = this.#root;
  }

  /** Searches a text by itself, apart from the chunks. */
  find(text: string, onMatch: (start: number, end: number) => void): void {
    this.#scan(text, { from: this.#root, onMatch });
  }

  #scan(
    text: string,
    { from, onMatch }: { from: SearchState; onMatch(start: number, end: number): void },
  ): SearchState {
    const root = this.#root;
    const mayStart = this.#mayStart;
    let state = from;
    for (let index = 0; index < text.length; index++) {
      const unit = unitAt(text, index);
      if (state === root && mayStart[unit & 0xff] === 0) continue;
      state = step(state, unit);
      if (state.found > 0) onMatch(index + 1 - state.found, index + 1);
    }
    return state;
  }

  #insert(pattern: string): void {
    this.#mayStart[pattern.charCodeAt(0) & 0xff] = 1;
    let state = this.#root;
    for (let index = 0; index < pattern.length; index++) {
      const unit = pattern.charCodeAt(index);
      const next = follow(state, unit) ?? newState(index + 1);
      if (!state.next) Object.assign(state, { unit, next });
      else if (state.unit !== unit) (state.branches ??= new Map()).set(unit, next);
      state = next;
    }
    state.found = pattern.length;
  }
}

function newState(length: number): SearchState {
  return { length, found: 0, unit: -1, next: undefined, branches: undefined, fallback: undefined };
}

function follow(state: SearchState, unit: number): SearchState | undefined {
  return state.unit === unit ? state.next : state.branches?.get(unit);
}

function step(from: SearchState, unit: number): SearchState {
  for (let state = from;; state = state.fallback) {
    const next = follow(state, unit);
    if (next || !state.fallback) return next ?? state;
  }
}
