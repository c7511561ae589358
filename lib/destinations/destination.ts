import type { Token } from "markdown-it";
import type { Block } from "../markdown/document/block.ts";
import type { Syntax } from "../markdown/document/syntax.ts";
import type { Run } from "../markdown/inline/run.ts";

/** The JSON fields of a receiver's own call, less its addressing. */
export type Payload = Record<string, unknown>;

/** Whom a mention may notify: nobody, one person but no crowd, or anyone. */
export type Mentions = "inert" | "users" | "live";

/** What a call asks of its destination. */
export interface MessageSettings {
  mentions: Mentions;
  linkPreviews: boolean;
  /** False if the text is the caller's Markdown, and not the destination's markup. */
  adapt: boolean;
  /** For a destination that lays out its own rows. */
  columns: number;
  colour: boolean;
  /** Whether a terminal that has colour takes the codes that make text a link. */
  hyperlinks?: boolean;
}

/** Every fact about a place that receives messages. */
export interface Destination {
  /** The longest message, in UTF-16 units. */
  limit: number;
  /** The most that a message may have of each thing, besides its length. */
  caps?: Record<string, number>;
  /** In chat, only three backticks make a fence, and any three end it. */
  fences: "commonmark" | "chat" | "chat-no-language";
  /** Set if a backslash escapes a mark there, although its fences are a chat's. */
  takesEscapes?: true;
  /** Whether a diagram goes as a Mermaid fence, as a picture, or drawn in text. */
  diagrams: "mermaid" | "png" | "text";
  /** Whether Markdown tables are drawn, and the most columns that one may have. */
  tables: boolean;
  maxTableColumns?: number;
  /** The width, in display columns, at which code reads well there. */
  columns: number;
  /** Set for a terminal. It has the host's width, and each message goes on from the last. */
  isTerminal?: true;
  /** Whether `<details>`, or what is written for that, shows collapsed. */
  folds?: true;
  /** Whether it draws a bullet for `- ` at the start of a line, which its reader leaves as text. */
  drawsBullets?: true;
  /** Set if it typesets TeX. `fence` is the language of a fence that it draws as a formula. */
  math?: { fence?: string };
  /** What stands for a secret in prose, where that is not `***`. */
  mask?: string;
  /** Each matches the `@` or `<` that starts a mention. Without them, the text notifies nobody. */
  mentions?: { crowd?: RegExp; person: RegExp };
  /** How Markdown is read for it. */
  syntax?: Partial<Syntax>;
  payload?(text: string, settings: MessageSettings): Payload;
  dialect(settings: MessageSettings): Dialect;
}

/** A destination's own markup: how to write blocks in it, and how to read the result. */
export interface Dialect {
  /** Writes one block. The text is empty if the block shows nothing. */
  write(block: Block): string;
  /** Writes what stands between two blocks. One is missing at a message's start and at its end. */
  between(before: Block | undefined, after: Block | undefined): string;
  /** What some text adds to a message, where that is not only its length. */
  measure?(text: string, place: { block?: Block; before?: Block }): Measure;
  /** Shares no code with `write`, so that it can catch its mistakes. */
  read?(text: string): Reading;
  /** Set if the limit is on the text that is shown, without its markup. */
  countsShown?: true;
  /** The styles that it can draw, as a sum of `STYLE` bits. */
  styles: number;
  /** Loads what it needs to write this block, if anything. */
  prepare?(block: Block | undefined): Promise<void>;
  /** Takes out of a block what must not reach the receiver. The result is what must read back. */
  clean?(block: Block): Block;
  /** Takes the place of `checkReading`, for a layout that wraps code or sets text side by side. */
  check?(blocks: readonly Block[], reading: Reading): string | undefined;
}

/** The size of some text, as its receiver counts it. */
interface Measure {
  /** How many of its characters do not count towards the limit. They are all ASCII. */
  markup?: number;
  /** How much it has of each thing that the destination caps. */
  counts?: Record<string, number>;
}

/** A run of a finished message, as its receiver draws it. */
export interface ShownRun extends Run {
  /** Set for a block of code, for a heading that the chat draws as one, and for Discord's `-#`. */
  block?: "code" | "heading";
  quoted?: boolean;
  /** On a terminal: the name of its colour, and `faint` or `inverse`. */
  shades?: string[];
}

/** A finished message, as its receiver reads it. */
export interface Reading extends Pick<Measure, "counts"> {
  runs: ShownRun[];
  /** Its lists, tables and other blocks, where the receiver reads Markdown itself. */
  tokens?: Token[];
  /** Why the receiver would refuse the message, if it would. */
  refusal?: string;
  /** Whom the text notifies, whatever its payload says. */
  pings?: "crowd" | "person";
}
