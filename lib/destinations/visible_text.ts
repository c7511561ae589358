import { unitAt } from "../text/characters.ts";
import type { Run } from "../markdown/inline/run.ts";

const MAX_LEAD = 12;
const INVISIBLE = /[\s\u200b]/;

/** What a reader sees of a message, to be searched from start to end. White space does not count. */
export class VisibleText {
  readonly text: string;
  readonly runs: readonly Run[];
  #at = 0;
  /** Where the last exact match ended, and what lies between the matches up to there. */
  #exactEnd = 0;
  #passed = "";
  /** The run that was looked at last, and where it ends. */
  #index = -1;
  #runEnd = 0;

  constructor(runs: readonly Run[], text: string) {
    this.runs = runs;
    this.text = text;
  }

  /** All of the text that `takeExact` has not taken, with each stretch on a new line. */
  get rest(): string {
    return this.#passed + this.text.slice(this.#exactEnd);
  }

  /** Moves past a run, if it comes next or after a list's marker, with its address and these styles. */
  takeExact({ text: words, href }: Run, styles: number): boolean {
    const { text } = this;
    const first = unitAt(words, 0);
    // A run that starts with a space would be found at any space.
    const last = this.#at + (words === "" || isInvisible(first) ? 0 : MAX_LEAD);
    let start = this.#at;
    while (start < last && unitAt(text, start) !== first) start++;
    const end = start + words.length;
    if (text.slice(start, end) !== words) return false;
    for (let at = start; at < end && (styles || href); at = this.#runEnd) {
      const shown = this.#runAt(at);
      if ((shown.styles & styles) !== styles || (href && shown.href !== href)) return false;
    }
    if (start > this.#exactEnd) this.#passed += `${text.slice(this.#exactEnd, start)}\n`;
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
      if (unitAt(text, at) !== code || (this.#runAt(at++).styles & styles) !== styles) return -1;
    }
    return at;
  }

  /** The run that holds this offset. It is near the last one, so it is found by stepping. */
  #runAt(offset: number): Run {
    const { runs } = this;
    while (offset < this.#runEnd) this.#runEnd -= runs[this.#index--]!.text.length;
    while (offset >= this.#runEnd) this.#runEnd += runs[++this.#index]!.text.length;
    return runs[this.#index]!;
  }
}

function isInvisible(code: number): boolean {
  if (code < 0xa0) return code === 0x20 || (code >= 0x09 && code <= 0x0d);
  return INVISIBLE.test(String.fromCharCode(code));
}
