import type { RepairAction } from "../../result/codes.ts";
import type { Repair } from "../../result/verdict.ts";
import { dedent } from "../blocks.ts";
import { parseDefinition } from "../definition.ts";
import { type FenceInfo, readAttributes, readInfoString } from "../info_string.ts";
import { hasOpenMarks } from "../inline/close_unfinished.ts";
import { codeOf, contentOf, type Fence, type Line } from "../line.ts";
import { FOOTNOTE_DEFINITION } from "./definitions.ts";
import { joinLines, type Lines, MAX_HELD } from "./lines.ts";
import type { Syntax } from "./syntax.ts";

/** The lines of one block, or of one slice of a long block. Inline syntax is not read yet. */
export interface Group {
  kind: "text" | "html" | "definition" | "heading" | "code" | "table" | "rule";
  lines: Line[];
  /** What the lines hold, without quote and list markers or a fence. */
  text: string;
  language?: string;
  /** The name of the file that a fence holds. */
  caption?: string;
  /** Whether the block goes on in the next group. */
  unfinished?: boolean;
  /** Set if CommonMark would read the lines as something else, so they cannot be sent as typed. */
  mended?: boolean;
  repairs?: Repair[];
}

/** What a rule reads from. */
export interface GroupSource {
  lines: Lines;
  syntax: Syntax;
  /** Reads the block that starts in a line by a rule that CommonMark lacks, if one applies. */
  mend(first: Line): Group | undefined;
}

const FOREIGN_BULLET = /^[•◦▪‣·○●–—] /;

/** Reads the block that starts in this line, as CommonMark does. */
export function readGroup(first: Line, source: GroupSource): Group {
  const text = contentOf(first);
  switch (first.role) {
    case "text":
      return definition(first, source) ?? withOutline(paragraph(first, source), source.syntax);
    case "html":
      return whole("html", [first, ...source.lines.while(first, goesOn("html"))]);
    case "heading":
      return whole("heading", [first]);
    case "row":
      return table([first], source);
    case "opener":
    case "code":
    case "closer":
      return first.leaf?.kind === "fence"
        ? fenced(first, first.leaf, source)
        : indented(first, source);
    default:
      return whole(first.role === "mark" && text !== "" ? "rule" : "text", [first]);
  }
}

/** Returns the line with its block closed, so that the next line starts another. */
export function leftClosed(line: Line): Line {
  return { ...line, leaf: undefined, closes: false };
}

/** Returns the lines with the last one {@link leftClosed}. */
export function lastClosed(lines: Line[]): Line[] {
  return lines.with(-1, leftClosed(lines.at(-1)!));
}

/** Returns a group that is not read as CommonMark would, with the repair that says so. */
export function mendedGroup(group: Group, repair: Repair & { action: RepairAction }): Group {
  return { ...group, mended: true, repairs: [...group.repairs ?? [], repair] };
}

function whole(kind: Group["kind"], lines: Line[]): Group {
  return { kind, lines, text: joinLines(lines) };
}

function goesOn(role: Line["role"]): (line: Line) => boolean {
  return (line) => line.role === role && line.continues;
}

/** A link's definition cannot interrupt a paragraph. Its address may be on the next line. */
function definition(first: Line, { lines }: GroupSource): Group | undefined {
  if (!first.defines || first.cut || first.continues) return undefined;
  const next = /\]:\s*$/.test(contentOf(first)) ? lines.after(first) : undefined;
  const own = next?.role === "text" && next.continues && !next.cut ? [first, next] : [first];
  const group = whole("definition", lastClosed(own));
  return parseDefinition(group.text) && group;
}

/** The line below a paragraph may make a heading of it, or a table's header of its last line. */
function paragraph(first: Line, source: GroupSource): Group {
  const { lines, syntax, mend } = source;
  const own = [first];
  let nextSlice = syntax.sliceLength;
  for (let last = first;; own.push(last)) {
    const line = contentOf(last).includes("|") ? lines.after(last) : lines.more(last);
    const isCut = line?.continues && !last.cut && line.role !== "delimiter" && mend(line);
    if (isCut || (line?.role === "underline" && syntax.mends && isRuleUnder(own, line))) {
      return whole("text", lastClosed(own));
    }
    if (line?.role === "underline") return whole("heading", [...own, line]);
    if (line?.role === "delimiter") {
      if (own.length > 1) return whole("text", own.slice(0, -1));
      return table([first, line], source);
    }
    if (line?.role !== "text" || !line.continues) return whole("text", own);
    if (!last.cut && FOOTNOTE_DEFINITION.test(contentOf(line))) return whole("text", own);
    const length = last.next - first.start;
    if (length >= Math.min(nextSlice, MAX_HELD)) {
      const slice = { ...whole("text", own), unfinished: true };
      if (length >= MAX_HELD || !hasOpenMarks(slice.text)) return slice;
      nextSlice = 1.5 * length;
    }
    last = line;
  }
}

/**
 * To Markdown, a list with bullets such as `•` and `–` is a paragraph, whose lines lose their indents.
 * Those that are deeper than the outermost get theirs back, as no-break spaces.
 */
function withOutline(group: Group, { mends }: Syntax): Group {
  if (!mends || group.kind !== "text" || group.lines.length < 2) return group;
  const bullets = group.lines.filter((line) => FOREIGN_BULLET.test(contentOf(line)));
  const indentOf = ({ inner, content }: Line): number => content - inner;
  const outermost = bullets.reduce((least, line) => Math.min(least, indentOf(line)), Infinity);
  const deeper = new Set<Line>(
    bullets.filter((line) => line.continues && indentOf(line) > outermost),
  );
  if (deeper.size === 0) return group;
  const text = joinLines(
    group.lines,
    (line) => "\u00a0".repeat(deeper.has(line) ? indentOf(line) - outermost : 0) + contentOf(line),
  );
  const detail = "Kept the indents of a list whose bullets are not Markdown's.";
  return { ...group, text, repairs: [{ action: "mend-markdown", detail }] };
}

/** Markdown takes any line right under a table for a row. One that has no bar was meant as text. */
function table(start: Line[], { lines, syntax }: GroupSource): Group {
  const own = [...start];
  for (const row of lines.while(start.at(-1)!, goesOn("row"))) {
    const hasEdges = /^\|.*\|.*\|/.test(contentOf(own.at(-1)!));
    if (syntax.mends && hasEdges && !own.at(-1)!.cut && !contentOf(row).includes("|")) {
      const detail = "Read a line under a table as text, since it has no cells.";
      const ended = whole("table", lastClosed(own));
      return mendedGroup(ended, { action: "mend-markdown", detail });
    }
    own.push(row);
  }
  return whole("table", own);
}

/** Dashes under several lines, or under a sentence, are a rule and make no heading. */
function isRuleUnder(text: readonly Line[], underline: Line): boolean {
  const isSentence = text.length > 1 ||
    /\S \S.*[\p{Ll}\d)*]{2}[.。]\W*$|.{120}/u.test(contentOf(text[0]!));
  return isSentence && contentOf(underline).startsWith("---");
}

/** A diagram or a formula is read whole. Other code is sliced often, so that a message can be finished early. */
function fenced(first: Line, fence: Fence, { lines, syntax }: GroupSource): Group {
  const { language, caption, code: firstCode } = readInfo(fence, syntax);
  const isWhole = /^(?:mermaid|math)$/i.test(language);
  const most = isWhole ? MAX_HELD : Math.min(syntax.sliceLength >> 2, MAX_HELD);
  const own = [first];
  let unfinished = false;
  for (let last = first; !last.closes; own.push(last)) {
    const line = isWhole ? lines.after(last) : lines.more(last);
    if (line?.leaf !== fence) break;
    unfinished = line.role !== "closer" && last.role === "code" && last.next - first.start >= most;
    if (unfinished) break;
    last = line;
  }
  const code = own.filter(({ role }) => role !== "closer" && (role !== "opener" || firstCode));
  const text = joinLines(
    code,
    (line) => line.role === "opener" ? firstCode : dedent(codeOf(line), fence.indent),
  );
  const group: Group = { kind: "code", lines: own, text, language, unfinished };
  if (caption) {
    const detail = "Read a fence's opening line as its language and a caption.";
    const captioned = { ...group, caption: first.role === "opener" ? caption : undefined };
    return mendedGroup(captioned, { action: "mend-markdown", detail });
  }
  return { ...group, mended: firstCode !== "" || fence.indent > 3 || own.some(isLenient) };
}

function readInfo({ info }: Fence, { mends, typed }: Syntax): FenceInfo {
  const word = { language: /[^\s`]*/.exec(info.trim())![0], code: "" };
  if (!mends) return word;
  // Where a fence is sent as typed, a lone word is a language, whether we know it or not.
  return readAttributes(info) ?? (typed && !/\S\s+\S/.test(info) ? word : readInfoString(info));
}

/** Whether only a chat's rules keep this line of code in its fence, or let it close the fence. */
function isLenient({ role, closes, containers, source, start, content, end }: Line): boolean {
  if (role === "code" && closes) return true;
  if (containers.length === 0 || content === end) return false;
  const margin = source.slice(start, content).replaceAll("\t", "    ");
  return margin.length < containers.reduce((sum, { width }) => sum + width, 0);
}

/** Blank lines part the lines of indented code, but do not end it. */
function indented(first: Line, { lines }: GroupSource): Group {
  const isCode = ({ role, leaf, kept, containers }: Line): boolean =>
    kept === first.containers.length && kept === containers.length &&
    (role === "blank" || leaf?.kind === "indented");
  const own = [first, ...lines.while(first, isCode)];
  own.length = own.findLastIndex(({ role }) => role === "code") + 1;
  const text = joinLines(own, (line) => {
    const { source, inner, content, end, next, role } = line;
    // A run of empty lines is scanned as one.
    if (role === "blank") return "\n".repeat(source[end] === "\n" ? next - end - 1 : 0);
    const margin = /[ \t]*$/.exec(source.slice(inner, content))![0];
    // After a marker on the same line, one more column belongs to the marker.
    return dedent(margin, margin.length < content - inner ? 5 : 4) + source.slice(content, end);
  });
  return { kind: "code", lines: own, text, language: "" };
}
