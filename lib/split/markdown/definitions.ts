import { isComment, labelOf } from "../../markdown/definition.ts";
import { labelKey } from "../../markdown/label_key.ts";
import { contentOf, type Line, prefixOf } from "../../markdown/line.ts";
import { scanLines, Scanner } from "../../markdown/scanner.ts";
import { unitAt } from "../../text/characters.ts";
import { anyOf } from "../../text/patterns.ts";
import type { TextEdit } from "../cutter.ts";
import { NO_BREAK_SPACE } from "./keep_as_text.ts";
import { MAX_LINES } from "./survey.ts";
import type { OpenPart } from "./types.ts";

// It is matched to be passed over. Inside brackets it is part of the label, as in [`Map`][].
const CODE_SPAN = /`[^`\r\n]+`/;
const BRACKETS = anyOf([CODE_SPAN, /\[[^[\]]+\](?!\()/], "g");
// Unlike a lone `[text]`, these are references whether or not their label is defined.
const REFERENCE = anyOf([
  CODE_SPAN,
  /\[(\^[^\s[\]]{1,999})\]/,
  /(?<![\w\]])\[[^[\]]{1,999}\]\[([^[\]^]{1,999})\]/,
], "g");

/** A line that defines a label. The label has its brackets. */
interface Definition {
  line: Line;
  label: string;
}

/** A part before its edits. */
interface Draft {
  text: string;
  /** Where its slice ends in the view. */
  to: number;
  /** The offset of a line that has its no-break space already. */
  spaced: number | undefined;
}

/**
 * The edits that turn a part's unused footnotes and link definitions into text, since a renderer
 * would hide them. Undefined unless the part has such a definition, or a reference that lacks one.
 * Once that has been warned of, a reference alone makes no difference, and is not looked for.
 */
export function showDefinitions(part: OpenPart, draft: Draft): TextEdit[] | undefined {
  const { text, spaced } = draft;
  const seeksReferences = !part.options.warnedOfReferences && /\]\[|\[\^/.test(text);
  if (!seeksReferences && !part.mayDefine) return;
  const lines = linesOf(part, draft);
  const definitions = definitionsIn(lines, spaced);
  if (!seeksReferences && definitions.length === 0) return;

  const prose = proseOf(text, { lines, definitions });
  const isUsed = labelFinder(prose.match(BRACKETS)?.filter((found) => found[0] === "[") ?? []);
  const edits: TextEdit[] = [];
  let inText = false;
  for (const { line, label } of definitions) {
    const { start, content, end, continues } = line;
    const show = !isUsed(label) &&
      (label[1] === "^" || !isComment(text.slice(content, end), label));
    if (show) edits.push({ start: content, end: content, text: NO_BREAK_SPACE });
    else if (inText && continues) {
      // A definition cannot follow a line of text, so a blank line keeps it one.
      const ending = text[start - 1] === "\r" ? "\r" : "\n";
      edits.push({ start, end: start, text: prefixOf(line.containers).trimEnd() + ending });
    }
    inText = show;
  }
  if (edits.length > 0) return edits;
  if (part.options.warnedOfReferences) return;
  const isDefined = labelFinder(definitions.map(({ label }) => label));
  const dangling = prose.matchAll(REFERENCE)
    .some(([, note, label = note]) => label !== undefined && !isDefined(`[${label}]`));
  return dangling ? edits : undefined;
}

/**
 * The lines of a part, as it reads alone. One that starts with nothing open reads as it did in
 * place, so the surveyed lines serve up to the one that the cut is in.
 */
function linesOf({ start, frame, lines, mayDefine }: OpenPart, { text, to }: Draft): Line[] {
  const { continues, defines, kept } = start.line;
  const asInPlace = mayDefine && frame.lead === "" && frame.from === 0 && (!continues || defines) &&
    kept === 0 && lines.length < MAX_LINES;
  const whole = asInPlace ? lines.slice(0, lines.findLastIndex(({ end }) => end < to) + 1) : [];
  let line = whole.at(-1);
  if (!line) return [...scanLines(text)];
  const scanner = new Scanner(text);
  while (line.next < text.length) whole.push(line = scanner.scan(line));
  return whole;
}

function definitionsIn(lines: readonly Line[], spaced: number | undefined): Definition[] {
  const definitions: Definition[] = [];
  let defining = false;
  for (const line of lines) {
    // A definition may take several lines, so any label in a paragraph that starts with one counts.
    defining = line.defines !== "" || (defining && line.continues);
    const label = defining && line.content !== spaced && (line.defines || labelOf(contentOf(line)));
    if (label) definitions.push({ line, label });
  }
  return definitions;
}

/** The text in which labels can be used: all but code, HTML, quote marks and the labels being defined. */
function proseOf(
  text: string,
  { lines, definitions }: { lines: readonly Line[]; definitions: readonly Definition[] },
): string {
  let prose = "";
  let from = 0;
  let passed = 0;
  for (const line of lines) {
    const { role, start, content } = line;
    let resume: number;
    if (line === definitions[passed]?.line) {
      resume = content + definitions[passed++]!.label.length + 1;
    } else if (role === "code" || role === "html" || role === "opener" || role === "closer") {
      resume = line.next;
    } else if (content > start) resume = content;
    else continue;
    if (start > from) prose += text.slice(from, start);
    from = resume;
  }
  return prose + text.slice(from);
}

/** Tells whether a label is among these. `labelKey` is slow, and a hash settles nearly all without it. */
function labelFinder(labels: readonly string[]): (label: string) => boolean {
  const byHash = new Map<number, string>();
  for (const label of labels) byHash.set(hashOf(label), label);
  let keys: Set<string> | undefined;
  return (label) => {
    const alike = byHash.size === 0 ? undefined : byHash.get(hashOf(label));
    if (alike === undefined || alike === label) return alike === label;
    return (keys ??= new Set(labels.map(keyOf))).has(keyOf(label));
  };
}

function keyOf(label: string): string {
  return labelKey(label.slice(1, -1));
}

/** A number that is the same for all labels with one key. */
function hashOf(label: string, isKey = false): number {
  let hash = 0;
  for (let at = 0; at < label.length; at++) {
    const code = unitAt(label, at);
    if (code > 127 && !isKey) return hashOf(labelKey(label), true);
    if (code > 32) hash = (31 * hash + (code | 32)) & 0xff_ffff;
  }
  return hash;
}
