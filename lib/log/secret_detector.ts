import { flat } from "../text/characters.ts";
import { KEY_OPENER, privateKeyAt } from "./private_key.ts";
import type { SecretSpan } from "./secret_search.ts";
import { SECRET_SHAPES } from "./secret_shapes.ts";

/** What a text is, which decides what counts as a secret in it. */
export type TextKind = "log" | "answer";

// A shape is judged on this many characters, which bounds what is held back.
const MAX_LENGTH = 4096;
// How far a pattern may look behind its opener.
const CONTEXT_LENGTH = 8;
const RUNS = { word: /\S*/y, line: /.*/y };
const HASH_MASK = 2 ** 15 - 1;

// As `unitAt` calls it, but without a check of bounds, which would add half to the loop's time.
const { charCodeAt } = String.prototype;

const SHAPES = new Map(SECRET_SHAPES.flatMap((shape) => {
  const sticky = { ...shape, rest: new RegExp(shape.rest, "dy") };
  return shape.openers.map((opener) => [opener, sticky] as const);
}));

// A word also starts after an escape: `\nghp_…` in JSON, `%3Dghp_…` in an address, or a colour code.
const INSIDE_WORD = /(?<=[A-Za-z\d])(?<!\\[nrt]|%[\dA-Fa-f]{2}|[[;]\d{0,3}[mK])[A-Za-z]/y;
// A mask, ours or another program's, or the name of a variable.
const STAND_IN =
  /^(?:(?:\\?[*∗•])+|x{3,}|\[\w+\]|\$\{.*|\$\(.*|\$[A-Z_]+|\$[a-z_]+|\{.*\}|%s|%\w+%)$/;
// What people type in place of a token. The last is the payload of the example at jwt.io.
const PLACEHOLDER =
  /x{6}|X{6}|0{8}|EXAMPLE|[Ee]xample|(?:YOUR|[Yy]our)[_-]|[_-](?:HERE|here)$|eyJzdWIiOiIxMjM0NTY3ODkw/;

/** Each is made when first needed. */
const OPENERS: Partial<Record<TextKind, Openers>> = {};

interface Openers {
  pattern: RegExp;
  /** For each hash of three characters, a bit that says if an opener may start with them. */
  mayStart: Uint8Array;
  /** Every start of an opener, short of the whole. */
  starts: Set<string>;
  longest: number;
}

function openersFor(kind: TextKind): Openers {
  const shapes = SECRET_SHAPES.filter(({ logsOnly }) => kind === "log" || !logsOnly);
  const openers = [KEY_OPENER, ...shapes.flatMap(({ openers }) => openers)];
  const starts = openers.flatMap((opener) => Array.from(opener, (_, end) => opener.slice(0, end)));
  const mayStart = new Uint8Array((HASH_MASK + 1) / 8);
  for (const opener of openers) {
    const hash = [0, 1, 2].reduce((hash, at) => nextHash(hash, opener.charCodeAt(at)), 0);
    mayStart[hash >> 3]! |= 1 << (hash & 7);
  }
  return {
    mayStart,
    pattern: new RegExp(openers.map((each) => each.replace(/[.?]/g, "\\$&")).join("|"), "y"),
    starts: new Set(starts),
    longest: Math.max(...openers.map(({ length }) => length)),
  };
}

/** Each character is shifted out after two more, so that only the last three count. */
function nextHash(hash: number, unit: number): number {
  return (hash << 5 ^ unit) & HASH_MASK;
}

/** A loop by hand is several times as fast as searching with a pattern of so many choices. */
function nextOpener(
  text: string,
  { from, openers: { pattern, mayStart } }: { from: number; openers: Openers },
): { opener: string; at: number } | undefined {
  const { length } = text;
  for (let end = from, hash = 0; end < length; end++) {
    hash = nextHash(hash, charCodeAt.call(text, end));
    if ((mayStart[hash >> 3]! & 1 << (hash & 7)) === 0 || end < from + 2) continue;
    const at = pattern.lastIndex = end - 2;
    if (pattern.test(text)) return { opener: text.slice(at, pattern.lastIndex), at };
  }
}

/** Finds what is plainly a secret by its shape, in text that comes in chunks. */
export class SecretDetector {
  readonly #kind: TextKind;
  /** The text that is not yet decided, after a little that is. */
  #text = "";
  #decided = 0;

  constructor(kind: TextKind) {
    this.#kind = kind;
  }

  /** How many of the last characters may be the start of a secret. */
  get pending(): number {
    return this.#text.length - this.#decided;
  }

  /** Searches the next chunk. An offset is negative for a secret that began in an earlier one. */
  push(chunk: string, { ended = false } = {}): SecretSpan[] {
    const offset = this.#text.length;
    const text = flat(this.#text, chunk);
    const { spans, decided } = this.#scan(text, { from: this.#decided, ended });
    this.#decided = ended ? 0 : Math.min(decided, CONTEXT_LENGTH);
    this.#text = text.slice(decided - this.#decided);
    return spans.map((span) => ({ ...span, start: span.start - offset, end: span.end - offset }));
  }

  /** Searches a text by itself, apart from the chunks. */
  find(text: string): SecretSpan[] {
    return this.#scan(text, { from: 0, ended: true }).spans;
  }

  #scan(
    text: string,
    { from, ended }: { from: number; ended: boolean },
  ): { spans: SecretSpan[]; decided: number } {
    const openers = OPENERS[this.#kind] ??= openersFor(this.#kind);
    const { starts, longest } = openers;
    const spans: SecretSpan[] = [];
    // Where the word and the line end that were looked at last.
    const ends = { word: -1, line: -1 };
    for (let next; (next = nextOpener(text, { from, openers }));) {
      const { opener, at } = next;
      from = at + 1;
      if (isInsideWord(text, at)) continue;
      const shape = SHAPES.get(opener);
      if (shape && !ended && text.length - at <= MAX_LENGTH) {
        const reach = shape.spaced ? "line" : "word";
        if (ends[reach] < at) ends[reach] = endOfRun(text, { at, run: RUNS[reach] });
        if (ends[reach] === text.length) return { spans, decided: at };
      }
      const found = shape
        ? this.#secretAt(text, { at, opener })
        : privateKeyAt(text, { at, ended });
      if (!found) return { spans, decided: at };
      spans.push(...found);
      from = found.at(-1)?.end ?? from;
    }
    for (let at = Math.max(from, text.length - longest); !ended && at < text.length; at++) {
      if (starts.has(text.slice(at)) && !isInsideWord(text, at)) return { spans, decided: at };
    }
    return { spans, decided: text.length };
  }

  #secretAt(text: string, { at, opener }: { at: number; opener: string }): SecretSpan[] {
    const { rest } = SHAPES.get(opener)!;
    const offset = Math.max(at - CONTEXT_LENGTH, 0);
    rest.lastIndex = at + opener.length - offset;
    const match = rest.exec(text.slice(offset, at + MAX_LENGTH));
    if (!match) return [];
    const [start, end] = match.indices![1] ?? [at - offset, rest.lastIndex];
    const secret = match.input.slice(start, end);
    const isExample = this.#kind === "answer" && PLACEHOLDER.test(secret);
    return isExample || STAND_IN.test(secret) ? [] : [{ start: offset + start, end: offset + end }];
  }
}

function isInsideWord(text: string, at: number): boolean {
  INSIDE_WORD.lastIndex = at;
  return INSIDE_WORD.test(text);
}

function endOfRun(text: string, { at, run }: { at: number; run: RegExp }): number {
  run.lastIndex = at;
  run.test(text);
  return run.lastIndex;
}
