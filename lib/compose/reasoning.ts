import type { TextFilter } from "../log/text_filter.ts";
import { countLineEndings } from "../text/characters.ts";

/** The tags that open a model's reasoning, each with the one that closes it. */
const CLOSERS = new Map([
  ..."think thinking thought reasoning seed:think".split(" ")
    .map((name) => [`<${name}>`, `</${name}>`] as const),
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|begin_of_thought|>", "<|end_of_thought|>"],
]);
const OPENERS = [...CLOSERS.keys()];
const anyTag = (tags: Iterable<string>): string =>
  Array.from(tags, (tag) => tag.replace(/[[\]|]/g, "\\$&")).join("|");
// "<think> is a tag" and "<think>…</think>" only talk about it.
const OPENER = new RegExp(`^\\s*(${anyTag(OPENERS)})(?! [a-z]|\\.\\.\\.|…|[,:])`);
const CLOSER = new RegExp(anyTag(CLOSERS.values()));
// Some models are given the opening tag with their prompt, and write only this.
const LONE_CLOSER = new RegExp(
  `^[ \\t]*(${anyTag(CLOSERS.values())})[ \\t]*$|\`\`\`|${anyTag(OPENERS)}`,
  "m",
);

/** What stands round reasoning that is shown. It is quoted, so that no fence in it stays open. */
interface ReasoningFrame {
  opening: string;
  closing: string;
}

/**
 * Takes out the `<think>` block that opens a model's answer, or with a frame, quotes it. It may repeat
 * the system prompt. One that is never closed is all of the text.
 */
export class ReasoningFilter implements TextFilter {
  /** Whether there has been such a block, and how many lines fewer the text has for it. */
  found = false;
  linesRemoved = 0;
  readonly #frame: ReasoningFrame | undefined;
  #state: "start" | "inside" | "answer" = "start";
  #closer = "";
  #held = "";
  #hasShown = false;

  constructor(frame: ReasoningFrame | undefined) {
    this.#frame = frame;
  }

  push(chunk: string): string {
    if (this.#state === "answer") return chunk;
    const text = this.#held + chunk;
    this.#held = "";
    const passed = this.#state === "start" ? this.#start(text) : this.#inside(text);
    if (passed !== chunk) this.linesRemoved += countLineEndings(chunk) - countLineEndings(passed);
    return passed;
  }

  end(): string {
    if (this.#state === "inside") return this.#close();
    return OPENER.test(this.#held) ? "" : this.#held;
  }

  #start(text: string): string {
    if (text.length < 1024 && mayOpen(text)) return (this.#held = text, "");
    const [opener, tag] = OPENER.exec(text) ?? [];
    this.#state = opener ? "inside" : "answer";
    if (!opener) return this.found ? text.replace(/^\s*\n|^ +/, "") : text;
    [this.found, this.#closer] = [true, CLOSERS.get(tag!)!];
    return this.#inside(text.slice(opener.length));
  }

  /** Another block may follow the first. */
  #inside(text: string): string {
    const end = text.indexOf(this.#closer);
    if (end >= 0) {
      const shown = this.#show(text.slice(0, end)) + this.#close();
      this.#state = "start";
      return shown + this.#start(text.slice(end + this.#closer.length));
    }
    const tagStart = text.lastIndexOf(this.#closer[0]!);
    this.#held = tagStart >= 0 && this.#closer.startsWith(text.slice(tagStart))
      ? text.slice(tagStart)
      : "";
    return this.#show(text.slice(0, text.length - this.#held.length));
  }

  #show(reasoning: string): string {
    const text = this.#hasShown ? reasoning : reasoning.trimStart();
    if (!this.#frame || text === "") return "";
    const opening = this.#hasShown ? "" : `${this.#frame.opening}> `;
    this.#hasShown = true;
    return opening + text.replaceAll("\n", "\n> ");
  }

  #close(): string {
    const closing = this.#hasShown ? this.#frame!.closing : "";
    this.#hasShown = false;
    return closing;
  }
}

/** Returns a whole answer with the tag that opens its reasoning, if it has only the one that closes it. */
export function withReasoningOpened(answer: string): string {
  const closer = CLOSER.test(answer) ? LONE_CLOSER.exec(answer)?.[1] : undefined;
  const opener = closer && OPENERS.find((opener) => CLOSERS.get(opener) === closer);
  return opener ? opener + answer.trimStart() : answer;
}

/** Whether the start of an answer is too short to tell if it opens reasoning. */
function mayOpen(text: string): boolean {
  const start = text.trimStart();
  return OPENERS.some((tag) =>
    tag.startsWith(start) || (start.startsWith(tag) && /^[ .]{0,2}$/.test(start.slice(tag.length)))
  );
}
