// deno-lint-ignore-file no-control-regex
import { flat } from "../text/characters.ts";
import type { Origin } from "../markdown/document/block.ts";
import { anyOf } from "../text/patterns.ts";

// What Markdown has that no reader is meant to see. These patterns are all that this check knows of
// Markdown, so that it shares no mistake with the code that reads it.
const NOT_SHOWN = anyOf([
  /<!--[^]*?(?:-->|$(?![^]))/, // a comment
  /<(?:\/[a-z][^<>]*|[a-z][\w-]*(?:\s(?:[^<>"']|"[^"]*"|'[^']*'|["']){0,4000})?\/?)>/, // a tag
  /&#?\w+;|\x1b\[[\d;:]*m/, // an entity, or a colour
  /\]\((?:<[^<>]*>|\\.|[^()]|\((?:[^()]|\([^()]*\))*\))*\)/, // where a link leads
  /(?:\]\[|\[\^)[^\]]*(?=\])|\[x(?=\])/, // a reference's label, a footnote's, or a task's box
  /(?:```|~~~)(?<=^[ \t>*+\-\d.)]{0,200}...).*/, // a fence's language
  /\[(?<=^[ \t>*+\-\d.)]{0,200}\[)(?:\\.|[^\]\n])+\]:[^\S\r\n]*(?:\r?\n[ \t>]*)?(?:<.*>|\S+)(?:[ \t]+["'(].*)?[ \t]*$/, // a definition
  /\d(?<=^[ \t>*+-]*\d)\d*[.)](?!\S)(?:[ \t>*+-]*\d+[.)](?!\S))*/, // the numbers of a list, which may be counted anew
], "gim");
const RULE_ROW = /^[ \t>]*[|:-][ \t|:-]*$/;
const SIGN = /[^\p{L}\p{N}]|\p{Default_Ignorable_Code_Point}/u;
const WORD = /[\p{L}\p{N}]+/gu;

// As `unitAt` calls it, but without a check of bounds, which would add half to the loop's time.
const { charCodeAt } = String.prototype;

/**
 * Holds finished messages against the caller's own text: its letters and digits must all be in them,
 * in order. A block says only how far it reaches, so a block that is lost is looked for all the same.
 */
export class WordCheck {
  readonly #sideBySide: boolean;
  /** The text that is not accounted for yet, and its offset. */
  #source = "";
  #offset = 0;
  /** What has been shown and not matched yet. */
  #shown = "";

  /** With `sideBySide`, a table's cells may wrap beside one another. */
  constructor({ sideBySide }: { sideBySide: boolean }) {
    this.#sideBySide = sideBySide;
  }

  /** The length of all the text so far. */
  get length(): number {
    return this.#offset + this.#source.length;
  }

  /** Takes more of the caller's text. */
  expect(text: string): void {
    this.#source += text;
  }

  /**
   * Takes what a message shows, and where its blocks end. `goesOn` says that the last has more in the
   * next message. Returns a word that is lost, if one is.
   */
  see(
    message: string,
    { origins, goesOn }: { origins: readonly Origin[]; goesOn: boolean },
  ): string | undefined {
    const shown = flat(this.#shown, decomposed(message));
    let at = 0;
    let from = this.#offset;
    for (const { end, replaced } of origins) {
      const source = this.#source.slice(from - this.#offset, Math.max(from, end) - this.#offset);
      from = Math.max(from, end);
      if (replaced === "all") continue;
      const due = replaced?.reduce(without, source) ?? source;
      const reached = this.#find(due.replace(NOT_SHOWN, " "), shown, at);
      if (reached < 0) return lostWord(this.#source.slice(0, from - this.#offset), shown);
      at = reached;
    }
    this.#source = this.#source.slice(from - this.#offset);
    this.#offset = from;
    this.#shown = goesOn ? shown.slice(at) : "";
  }

  /** A table's header may be repeated in its rows, so it only has to come after what is before it. */
  #find(due: string, shown: string, from: number): number {
    if (!due.includes("|")) return findInOrder(due, shown, from);
    const lines = due.split(/\r\n?|\n/);
    let at = from;
    for (const [index, line] of lines.entries()) {
      const isRow = line.includes("|");
      const isHeader = isRow && RULE_ROW.test(lines[index + 1] ?? "");
      const cells = isHeader || (isRow && this.#sideBySide) ? line.split("|") : [line];
      const ends = cells.map((cell) => findInOrder(cell.trim(), shown, at));
      if (ends.includes(-1)) return -1;
      if (!isHeader) at = ends.find((end) => end > at) ?? at;
    }
    return at;
  }
}

/**
 * Returns how far a text's letters and digits reach, each found after the one before, or -1. Few texts
 * need to be decomposed, so that waits for the first difference that is not ASCII.
 */
function findInOrder(due: string, shown: string, from: number): number {
  let at = from;
  let isDecomposed = false;
  for (let index = 0, end = shown.length; index < due.length; index++) {
    const code = charCodeAt.call(due, index);
    if (at < end && code === charCodeAt.call(shown, at)) at++;
    else if (code >= 128 && !isDecomposed) {
      // The text before it is decomposed already, so it keeps its offsets.
      due = decomposed(due);
      isDecomposed = true;
      index--;
    } else if (!isSign(due, index) && (at = shown.indexOf(due[index]!, at) + 1) === 0) return -1;
  }
  return at;
}

function isSign(text: string, at: number): boolean {
  const code = charCodeAt.call(text, at);
  if (code >= 128) return SIGN.test(String.fromCodePoint(text.codePointAt(at)!));
  return code < 48 || (code > 57 && (code | 32) < 97) || (code | 32) > 122;
}

/** Takes a replaced text out line by line, since quote marks may stand between its lines. */
function without(source: string, replaced: string): string {
  let from = 0;
  return replaced.split("\n").reduce((text, line) => {
    const at = text.indexOf(line.trim(), from);
    if (at < 0) return text;
    return text.slice(0, from = at) + text.slice(at + line.trim().length);
  }, source);
}

/** A search may have gone on past the loss, so this names the first word that is shown too seldom. */
function lostWord(source: string, shown: string): string {
  const counts = new Map<string, number>();
  for (const word of shown.match(WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  const words = decomposed(source.replace(NOT_SHOWN, " ")).match(WORD) ?? [];
  return words.find((word) => counts.set(word, (counts.get(word) ?? 0) - 1).get(word)! < 0) ??
    words.at(-1) ?? "";
}

/** `²` and `2` are one figure. */
function decomposed(text: string): string {
  return text.normalize("NFKD");
}
