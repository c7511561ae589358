import { unitAt } from "../text/characters.ts";
import { type Run, textOf } from "../markdown/inline/run.ts";

const MAX_LEAD = 12;
const INVISIBLE = /[\s\u200b]/;

/** What a reader sees of a message, to be searched from start to end. White space does not count. */
export class VisibleText {
  readonly text: string;
  /** The styles of each character. */
  readonly #styles: Uint8Array;
  #at = 0;
  /** Where the last exact match ended, and what lies between the matches up to there. */
  #exactEnd = 0;
  #passed = "";

  constructor(runs: readonly Run[]) {
    this.text = textOf(runs);
    this.#styles = new Uint8Array(this.text.length);
    let at = 0;
    for (const { text, styles } of runs) {
      if (styles !== 0) this.#styles.fill(styles, at, at + text.length);
      at += text.length;
    }
  }

  /** All of the text that `takeExact` has not taken. */
  get rest(): string {
    return this.#passed + this.text.slice(this.#exactEnd);
  }

  /** Moves past this text, if it comes next or after a list's marker, and has at least these styles. */
  takeExact(words: string, styles: number): boolean {
    const { text } = this;
    const first = unitAt(words, 0);
    // A run that starts with a space would be found at any space.
    const last = this.#at + (words === "" || isInvisible(first) ? 0 : MAX_LEAD);
    let start = this.#at;
    while (start < last && unitAt(text, start) !== first) start++;
    const end = start + words.length;
    if (text.slice(start, end) !== words || !this.#hasStyles(styles, start, end)) return false;
    if (start > this.#exactEnd) this.#passed += `${text.slice(this.#exactEnd, start)} `;
    this.#at = this.#exactEnd = end;
    return true;
  }

  /** Moves past these words, if they come next and have at least these styles. */
  takeNext(words: string, styles: number): boolean {
    const end = this.#match(words, styles, this.#at);
    if (end >= 0) this.#at = end;
    return end >= 0;
  }

  /** Moves past the next place that has these words with at least these styles, if there is one. */
  find(words: string, styles: number): boolean {
    const first = /[^\s\u200b]/.exec(words)?.[0];
    if (first === undefined) return true;
    for (let at = this.#at; (at = this.text.indexOf(first, at)) >= 0; at++) {
      const end = this.#match(words, styles, at);
      if (end < 0) continue;
      this.#at = end;
      return true;
    }
    return false;
  }

  /** The offset at which the words end if they start at `at`, and otherwise -1. */
  #match(words: string, styles: number, at: number): number {
    const text = this.text;
    for (let index = 0; index < words.length; index++) {
      const code = unitAt(words, index);
      if (isInvisible(code)) continue;
      while (at < text.length && isInvisible(unitAt(text, at))) at++;
      if (unitAt(text, at) !== code || (this.#styles[at++]! & styles) !== styles) return -1;
    }
    return at;
  }

  #hasStyles(styles: number, start: number, end: number): boolean {
    if (styles === 0) return true;
    while (start < end && (this.#styles[start]! & styles) === styles) start++;
    return start === end;
  }
}

function isInvisible(code: number): boolean {
  if (code < 0xa0) return code === 0x20 || (code >= 0x09 && code <= 0x0d);
  return INVISIBLE.test(String.fromCharCode(code));
}
