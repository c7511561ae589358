import { Cursor } from "./cursor.ts";
import { definedLabel } from "./definition.ts";
import { detailsAfter } from "./details.ts";
import { convertParagraph, endsInMarker, isClosingMarker, startLeaf } from "./leaves.ts";
import {
  BEGINNING,
  type Container,
  contentOf,
  isQuote,
  type Leaf,
  type Line,
  openFence,
  QUOTE_TO_END,
  type Role,
} from "./line.ts";
import { asciiTable, runEnd, unitAt } from "../text/characters.ts";
import { isComparison, isOverIndented } from "./lenient.ts";
import { alertAt, isBlank, itemNumber, listMarkerLength } from "./markers.ts";

/** Markers nested deeper than this are text, as they are to common renderers. */
const MAX_DEPTH = { commonmark: 100, chat: 20 };

const QUOTE: Container = { marker: ">", width: 0 };
const PARAGRAPH: Leaf = { kind: "paragraph" };
const INDENTED: Leaf = { kind: "indented" };

/** The state to scan a line from when a line of a paragraph is above it. */
export const AFTER_TEXT: Line = { ...BEGINNING, role: "text", leaf: PARAGRAPH };

/** A fence that no line closes. A scan in it finds a line's margin, and reads nothing else. */
export const ANY_CODE: Leaf = { kind: "fence", marker: "\n", info: "", indent: 0 };
const IN_FENCE: Line = { ...BEGINNING, leaf: ANY_CODE };

/** Where a scanner departs from CommonMark. */
export interface ScannerOptions {
  /**
   * Reads as chat clients do: code may stray out of its list item, or share a line with the backticks
   * that open or close it. The next two options follow it, unless they are given.
   */
  chatRules?: boolean;
  /** Whether `>>>` quotes all the rest. */
  quotesToEnd?: boolean;
  /** Whether a line that starts with `<` may open a block of HTML. In a chat, none does. */
  opensHtml?(line: string): boolean;
  /** Whether to follow the rules of `lenient.ts`, for what is nearly right. */
  mends?: boolean;
}

// Most lines start with none of these, and are known to be text at one look.
const MAY_START_BLOCK = asciiTable(">#`~<=-*+_|:0123456789");

/**
 * Reads the block structure of CommonMark, with GitHub's tables, a line at a time. Each line holds
 * the whole state, so a scan can go on from any line, in this text or in a later piece of it.
 */
export class Scanner {
  /**
   * The text with each lone CR as LF, so that one `indexOf` finds every line's end. Where there is
   * such a CR, each CRLF is `\v\n`, which keeps the offsets.
   */
  readonly text: string;
  readonly #cursor: Cursor;
  /** The text as it was given, if it has a CR. */
  readonly #original: string | undefined;
  readonly #chatRules: boolean;
  readonly #quotesToEnd: boolean;
  readonly #opensHtml: (line: string) => boolean;
  readonly #mends: boolean;
  readonly #maxDepth: number;

  constructor(
    text: string,
    { chatRules = false, quotesToEnd = chatRules, opensHtml = () => !chatRules, mends = false }:
      ScannerOptions = {},
  ) {
    // Two literal replacements are many times faster than one with a look-ahead.
    const hasCr = text.includes("\r");
    const loneCr = hasCr && /\r(?!\n)/.test(text);
    this.text = loneCr ? text.replace(/\r\n/g, "\v\n").replace(/\r/g, "\n") : text;
    this.#cursor = new Cursor(this.text);
    this.#original = hasCr ? text : undefined;
    this.#chatRules = chatRules;
    this.#quotesToEnd = quotesToEnd;
    this.#opensHtml = opensHtml;
    this.#mends = mends;
    this.#maxDepth = chatRules ? MAX_DEPTH.chat : MAX_DEPTH.commonmark;
  }

  /** Scans the line at `start`, given the line before it. A run of empty lines counts as one. */
  scan(before: Line, start: number = before.next): Line {
    const { text } = this;
    const cursor = this.#cursor;
    cursor.reset(before === BEGINNING && text[start] === "\ufeff" ? start + 1 : start);
    // A third of all lines are empty, and need no search.
    const newline = cursor.code === 10 ? cursor.content : text.indexOf("\n", cursor.content);
    let end = newline < 0 ? text.length : newline;
    const next = Math.min(end + 1, text.length);
    if (this.#original && end > start && unitAt(this.#original, end - 1) === 13) end--;

    const { containers } = before;
    const kept = containers.length === 0 ? 0 : this.#continueContainers(before, end);
    const line: Line = {
      role: "text",
      source: text,
      start,
      inner: cursor.at,
      content: cursor.content,
      end,
      next,
      containers,
      kept,
      leaf: before.closes ? undefined : before.leaf,
      continues: true,
      closes: false,
      defines: "",
      overIndented: false,
      cut: false,
      details: before.details,
    };
    if (kept < containers.length || !this.#continueVerbatim(line)) this.#startBlocks(line, before);
    if (line.role === "blank" && newline === start && start < next) line.next = runEnd(text, start);
    if (line.role === "text" && cursor.code === 91) { // [
      line.defines = definedLabel(contentOf(line), line.continues && !before.defines);
    }
    if (line.role === "html" || line.details) line.details = detailsAfter(line);
    return line;
  }

  /**
   * Where the next line starts that could end the fence open after `line`. Searching for it is
   * several times faster than scanning each line of code. The text's last line is not passed over.
   */
  skipCode(line: Line): number {
    const fence = openFence(line);
    if (!fence || line.containers.length > 0) return line.next;
    const code = this.text.slice(line.next, -1);
    const run = code.indexOf(fence.marker);
    return line.next + code.lastIndexOf("\n", run < 0 ? code.length : run) + 1;
  }

  /** Scans the text at `start` as the rest of a line that was cut. */
  resume({ role, containers, leaf, details }: Line, start = 0): Line {
    const kept = containers.length;
    const line = { ...this.scan(IN_FENCE, start), role, containers, kept, leaf, details };
    if (line.leaf?.kind === "html") line.closes = line.leaf.end?.test(contentOf(line)) ?? false;
    if (line.leaf?.kind === "fence" && line.role === "code") {
      line.closes = this.#chatRules && endsInMarker(line.leaf, line);
    }
    return line;
  }

  /** Moves past the prefixes of the open containers, and counts those that go on. */
  #continueContainers(before: Line, end: number): number {
    const { containers } = before;
    const cursor = this.#cursor;
    for (let depth = 0; depth < containers.length; depth++) {
      const { width } = containers[depth]!;
      if (width === 0) {
        if (containers[depth] !== QUOTE_TO_END && !this.#skipQuote()) return depth;
      } else if (cursor.content >= end) {
        // A blank line stays in every item up to the next quote, but not in one that is still empty.
        while (++depth < containers.length) if (isQuote(containers[depth]!)) return depth;
        const empty = before.role === "mark" && before.content === before.end;
        return empty ? containers.length - 1 : containers.length;
      } else if (cursor.indent >= width) cursor.skipColumns(width);
      else if (!this.#chatRules || !openFence(before)) return depth;
    }
    return containers.length;
  }

  #skipQuote(): boolean {
    const cursor = this.#cursor;
    if (cursor.indent > 3 || cursor.code !== 62) return false;
    cursor.skipMarker(1);
    if (cursor.indent > 0) cursor.skipColumns(1);
    return true;
  }

  /** Fenced code and HTML take a line as it is, whatever it looks like. */
  #continueVerbatim(line: Line): boolean {
    const { leaf } = line;
    if (leaf?.kind === "fence") {
      const { code, indent } = this.#cursor;
      const isMarker = code === 96 || code === 126; // ` ~
      const mayClose = isMarker && indent < 4 + (this.#mends ? leaf.indent : 0);
      line.role = mayClose && isClosingMarker(leaf, line) ? "closer" : "code";
      line.closes = line.role === "closer" || (this.#chatRules && endsInMarker(leaf, line));
      return true;
    }
    if (leaf?.kind !== "html" || (!leaf.end && line.content >= line.end)) return false;
    line.role = "html";
    line.closes = leaf.end?.test(contentOf(line)) ?? false;
    return true;
  }

  /** Opens the containers that start on this line, then finds what the rest of it is. */
  #startBlocks(line: Line, before: Line): void {
    const cursor = this.#cursor;
    const inside = line.kept === before.containers.length;
    let opened: Container[] | undefined;
    let role: Role | undefined;

    const overIndented = cursor.indent > 3 && this.#mends && before.leaf !== INDENTED &&
      isOverIndented(this.text.slice(cursor.content, line.end), {
        inList: line.kept > 0 && before.containers[line.kept - 1]!.width > 0,
        afterText: before.leaf === PARAGRAPH,
      });
    while (cursor.content < line.end && (cursor.indent < 4 || (overIndented && !opened))) {
      const { code } = cursor;
      if (code > 127 || MAY_START_BLOCK[code] === 0) break;
      if (code === 62 && this.#mends && isComparison(this.text, cursor.content)) break;
      const interrupting = !opened && inside && before.leaf === PARAGRAPH;
      if (interrupting) {
        role = convertParagraph(line, before, { at: cursor.content, mends: this.#mends });
      }
      const afterText = !opened && (before.leaf === PARAGRAPH || before.leaf?.kind === "table");
      role ??= startLeaf(line, cursor, {
        chatRules: this.#chatRules,
        opensHtml: this.#opensHtml,
        interrupting: afterText,
      });
      if (role || (opened?.length ?? line.kept) >= this.#maxDepth) break;
      const previous = opened ? undefined : before.containers[line.kept];
      const container = code === 62 // >
        ? this.#startQuote(line, !opened && line.kept === 0)
        : this.#startItem(line.end, interrupting, previous);
      if (!container) break;
      if (!opened && line.kept === 0) opened = [container]; // Far cheaper than a push.
      else (opened ??= before.containers.slice(0, line.kept)).push(container);
    }

    line.content = Math.min(cursor.content, line.end);
    if (role) line.continues = role === "underline" || role === "delimiter";
    else if (line.content === line.end) {
      role = opened ? "mark" : "blank";
      line.leaf = undefined;
      line.continues = false;
    } else if (!opened && before.leaf === PARAGRAPH) {
      line.kept = before.containers.length; // A lazy line needs no prefix to go on with a paragraph.
      return;
    } else if (cursor.indent > 3 && !(overIndented && !opened)) {
      role = "code";
      line.leaf = INDENTED;
      line.continues = !opened && inside && before.leaf === INDENTED;
    } else if (!opened && inside && before.leaf?.kind === "table") role = "row";
    else {
      role = "text";
      line.leaf = PARAGRAPH;
      line.continues = false;
    }
    line.role = role;
    if (overIndented) line.overIndented = true;
    if (opened || !inside) line.containers = opened ?? before.containers.slice(0, line.kept);
  }

  #startQuote({ end, containers }: Line, outermost: boolean): Container | undefined {
    const cursor = this.#cursor;
    if (this.#quotesToEnd && this.text.startsWith(">>> ", cursor.content)) {
      if (containers[0] === QUOTE_TO_END) return;
      if (outermost) {
        cursor.skipMarker(3);
        cursor.skipColumns(1);
        return QUOTE_TO_END;
      }
    }
    this.#skipQuote();
    const alert = outermost && alertAt(this.text, cursor.content, end);
    return alert ? { ...QUOTE, alert } : QUOTE;
  }

  /** `previous` is the container that this line has just ended at the same depth. */
  #startItem(end: number, interrupting: boolean, previous?: Container): Container | undefined {
    const { text } = this;
    const cursor = this.#cursor;
    const { content: at, code, indent } = cursor;
    const length = listMarkerLength(text, at, end);
    if (length === 0) return;
    const marker = length === 1 ? String.fromCharCode(code) : text.slice(at, at + length);
    if (interrupting && isBlank(text, at + length, end)) return;
    if (interrupting && length > 1 && parseInt(marker) !== 1) return;

    cursor.skipMarker(length);
    const empty = cursor.content >= end;
    // Past four columns the content is indented code, and only one belongs to the marker.
    const padding = empty || cursor.indent > 4 ? 1 : cursor.indent;
    if (!empty) cursor.skipColumns(padding);
    const number = length > 1 ? itemNumber(marker, previous) : undefined;
    return { marker, width: indent + length + padding, number };
  }
}

/** Scans a whole text. */
export function* scanLines(text: string, options?: { chatRules?: boolean }): Generator<Line, void> {
  const scanner = new Scanner(text, options);
  for (let line = BEGINNING; line.next < text.length;) yield line = scanner.scan(line);
}
