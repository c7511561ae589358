import { codePointBoundary } from "../../text/characters.ts";
import { isElement } from "../inline/html_elements.ts";
import { contentOf, type Line } from "../line.ts";
import { ANY_CODE, Scanner, type ScannerOptions } from "../scanner.ts";
import type { Syntax } from "./syntax.ts";

/** The most that is held back while a block's end is awaited. Mermaid source may be 50,000. */
export const MAX_HELD = 65_536;
// A line that holds an image is read whole. This is 10 MiB as base64, which no chat exceeds.
const MAX_IMAGE_LINE = 14_000_000;
// A shorter piece could end before the bar that makes its line a table's header.
const MIN_PIECE = 256;

/**
 * Whether more text may follow, and what waits for it. When text is `due`, a block that has ended waits
 * for no definition. When it has `paused`, a paragraph or a fence does not wait for its end either.
 */
export type Arrival = "streaming" | "due" | "paused" | "ended";

/**
 * The lines that have arrived. A rule reads them as if the text ended there. If it has looked past
 * them and more may come, `starved` is set, and what the rule found must be thrown away. So no rule
 * knows of chunks, and no block depends on them.
 */
export class Lines {
  starved = false;
  readonly #scanner: Scanner;
  readonly #options: ScannerOptions;
  readonly #arrival: Arrival;
  readonly #pieceLength: number;
  /** Where the whole lines end. A CR at the end may be half of a CRLF. */
  readonly #whole: number;
  /** The line that was scanned last, and the one before it. It may end one block and start the next. */
  #before: Line | undefined;
  #next: Line | undefined;

  constructor(text: string, { syntax, arrival }: { syntax: Syntax; arrival: Arrival }) {
    this.#options = scannerOptions(syntax);
    this.#scanner = new Scanner(text, this.#options);
    this.#arrival = arrival;
    this.#pieceLength = Math.min(Math.max(syntax.sliceLength >> 2, MIN_PIECE), MAX_HELD);
    const searched = text.length - (text.endsWith("\r") ? 2 : 1);
    this.#whole = arrival === "ended"
      ? text.length
      : this.#scanner.text.slice(0, searched + 1).lastIndexOf("\n") + 1;
  }

  /** Returns the line after this one. */
  after(before: Line): Line | undefined {
    if (before !== this.#before) {
      this.#before = before;
      this.#next = before.next < this.#scanner.text.length ? this.#scan(before) : undefined;
    }
    const line = this.#next;
    if (line && (line.cut || line.next <= this.#whole)) return line;
    this.starved ||= this.#arrival !== "ended";
  }

  /** The same for a block that can end here and go on later, as it does when the text pauses. */
  more(before: Line): Line | undefined {
    const isPause = this.#arrival === "paused" && before.next >= this.#whole;
    return isPause ? undefined : this.after(before);
  }

  /** Gives the lines after `first` that belong with it, as far as they may be held. */
  *while(first: Line, belongs: (line: Line) => boolean): Generator<Line, void> {
    for (let line: Line | undefined = first; !line.closes; yield line) {
      line = this.after(line);
      if (!line || !belongs(line) || line.next - first.start > MAX_HELD) return;
    }
  }

  /** Gives the whole lines after `first` as code, with nothing read in them but their margin. */
  *verbatim(first: Line): Generator<Line, void> {
    const start = { ...first, leaf: ANY_CODE, closes: false };
    yield* this.while(start, ({ leaf }) => leaf === ANY_CODE);
  }

  #scan(before: Line): Line {
    const line = scanAt(this.#scanner, before, before.next);
    const length = line.end - line.start;
    if (length <= this.#pieceLength) return line;
    const piece = this.#piece(before, this.#pieceLength);
    const isPlain = piece.role === "code"
      ? piece.leaf !== ANY_CODE
      : piece.role === "text" && (before.cut || !/^[<[`$\\]|\|/.test(contentOf(piece)));
    const start = line.source.slice(
      Math.max(line.start - 10, 0),
      isPlain ? piece.end : line.start + MAX_HELD,
    );
    const hasImage = piece.role !== "code" && start.includes("data:image/");
    if (isPlain && !hasImage) return piece;
    const most = hasImage ? MAX_IMAGE_LINE : MAX_HELD;
    return length > most ? this.#piece(before, most) : line;
  }

  /** The start of a long line is scanned by itself, since the rest may not have arrived. */
  #piece(before: Line, length: number): Line {
    const { text: source } = this.#scanner;
    const start = before.next;
    const most = source.slice(start, codePointBoundary(source, start + length));
    const end = start +
      (most.lastIndexOf(" ") + 1 > length / 2 ? most.lastIndexOf(" ") + 1 : most.length);
    const scanner = new Scanner(source.slice(start, end), this.#options);
    const line = scanAt(scanner, before, 0);
    const [inner, content] = [start + line.inner, start + line.content];
    const role = line.role === "closer" ? "code" : line.role;
    return {
      ...line,
      role,
      source,
      start,
      inner,
      content,
      end,
      next: end,
      closes: false,
      cut: true,
    };
  }
}

/** Joins the text of some lines, with a newline after each that is not a piece of the next. */
export function joinLines(
  lines: readonly Line[],
  textOf: (line: Line) => string = contentOf,
): string {
  let text = "";
  let ending = "";
  for (const line of lines) {
    text += ending + textOf(line);
    ending = line.cut ? "" : "\n";
  }
  return text;
}

/** Returns a range of the scanned text as it was typed. The scanner may have written CR as `\v`. */
export function typedText({ source }: Line, start: number, end: number): string {
  const text = source.slice(start, end);
  return text.includes("\v") ? text.replaceAll("\v\n", "\r\n") : text;
}

/** The rest of a line has no margin, and that of a fence's opening line is code. */
function scanAt(scanner: Scanner, before: Line, start: number): Line {
  if (!before.cut) return scanner.scan(before, start);
  const role = before.role === "opener" ? "code" : before.leaf ? before.role : "text";
  return { ...scanner.resume({ ...before, role }, start), content: start };
}

function scannerOptions({ mends, html, quotesToEnd = false }: Syntax): ScannerOptions {
  const opensHtml = (line: string): boolean =>
    html === "drawn" && (!mends || line.startsWith("<!--") || isElement(line));
  return { chatRules: mends, mends, quotesToEnd, opensHtml };
}
