import { type Block, type Code, newBlock } from "../markdown/document/block.ts";
import type { Arrival } from "../markdown/document/lines.ts";
import { codePointBoundary } from "../text/characters.ts";

/** How code is sliced, and where it starts in all of a call's text, if it is the caller's. */
interface CodeOptions extends Pick<Code, "language" | "sections"> {
  sliceLength: number;
  start?: number;
}

// A mention is silenced only if it is whole in one slice.
const MENTION_OR_END = /(?!^)[<@&].{0,12}$|$/;

/** Takes text that is all code in chunks, and gives it as slices of one block, whatever the chunks. */
export class CodeReader {
  readonly #options: CodeOptions;
  #held = "";
  #offset = 0;

  constructor(options: CodeOptions) {
    this.#options = options;
  }

  /** Takes more code, and gives the slices that it makes certain. */
  *read(chunk: string, arrival: Arrival): Generator<Block, void> {
    const { sliceLength } = this.#options;
    this.#held += chunk;
    while (this.#held.length > sliceLength) {
      const most = this.#held.slice(0, codePointBoundary(this.#held, sliceLength));
      yield this.#take(
        most.lastIndexOf("\n") + 1 || most.lastIndexOf(" ") + 1 || most.search(MENTION_OR_END),
      );
    }
    const due = {
      streaming: 0,
      due: 0,
      paused: this.#held.lastIndexOf("\n") + 1,
      ended: this.#held.length,
    };
    if (due[arrival] > 0) yield this.#take(due[arrival]);
  }

  /** Returns the code that is in no slice yet, less any mention or address that has only begun. */
  peek(): Block[] {
    const code = this.#held.replace(/(?:<[!@]|https?:|www\.)\S{0,2000}$/, "");
    return code === "" ? [] : [this.#slice(code)];
  }

  #take(length: number): Block {
    const slice = this.#slice(this.#held.slice(0, length));
    this.#held = this.#held.slice(length);
    this.#offset += length;
    return slice;
  }

  #slice(code: string): Block {
    const { language, sections, start } = this.#options;
    const offset = this.#offset;
    const origins = start === undefined ? undefined : [{ end: start + offset + code.length }];
    return newBlock({
      kind: "code",
      language,
      code,
      sections,
      offset,
      origins,
      continues: offset > 0 ? "" : undefined,
    });
  }
}
