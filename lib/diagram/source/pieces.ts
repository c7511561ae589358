import type { SourceLine, SourcePiece } from "./edited_source.ts";

/** What is searched or changed: a whole source, a piece of one, or several pieces. */
type Pieces = string | SourcePiece | SourcePiece[];

// Quotes, brackets and generic types. A brace after `-o` or `|` is an entity's crow's foot.
const LABELS =
  /"[^"]*"|`[^`]*`|\[[^[\]]*\]|\([^()]*\)|(?<![-.][o|])\{[^{}]*\}|(?<=\w)<\w(?:[\w\s,:<>[\]]|\b\.\b){0,200}>|(?<=\w)~[^~]+~/g;

/** Makes the piece for a text that starts at an offset. */
export function pieceAt(start: number, text: string): SourcePiece {
  return { start, end: start + text.length, text };
}

/** An edit that adds text and removes none. */
export function insertion(at: number, text: string): SourcePiece {
  return { start: at, end: at, text };
}

/** The piece without the white space around it. */
export function trimmed({ start, text }: SourcePiece): SourcePiece {
  return pieceAt(start + text.length - text.trimStart().length, text.trim());
}

/** Finds every match of a global pattern. */
export function matches(within: Pieces, pattern: RegExp): SourcePiece[] {
  return fromEach(
    within,
    ({ start, text }) =>
      [...text.matchAll(pattern)].map((found) => pieceAt(start + found.index, found[0])),
  );
}

/** Finds every match of a pattern that lies in no match of `skipped`. Neither may have groups. */
export function matchesOutside(
  within: Pieces,
  { pattern, skipped }: { pattern: RegExp; skipped: RegExp },
): SourcePiece[] {
  const either = new RegExp(`(${pattern.source})|${skipped.source}`, "g");
  return fromEach(
    within,
    ({ start, text }) =>
      [...text.matchAll(either)].flatMap(({ 1: found, index }) =>
        found ? [pieceAt(start + index, found)] : []
      ),
  );
}

/** The groups that took part in each piece's first match of a pattern that has the `d` flag. */
export function groups(within: Pieces, pattern: RegExp): SourcePiece[] {
  return fromEach(within, ({ start, text }) =>
    (pattern.exec(text)?.indices ?? []).slice(1)
      .flatMap((range) => range ? [pieceAt(start + range[0], text.slice(...range))] : []));
}

/** The edits that give pieces new text. A piece that has that text already needs none. */
export function change(pieces: Pieces, to: string | ((text: string) => string)): SourcePiece[] {
  return fromEach(pieces, ({ start, end, text: written }) => {
    const text = typeof to === "string" ? to : to(written);
    return text === written ? [] : [{ start, end, text }];
  });
}

/** The edits that rewrite whole statements. Each further line of one is indented as its first is. */
export function rewritten(lines: SourceLine[], rewrite: (line: string) => string): SourcePiece[] {
  return lines.flatMap((line) =>
    change(line, rewrite(line.text).replaceAll("\n", `\n${line.indent}`))
  );
}

/** The offset just past the front matter, or 0. */
export function bodyStart(source: string): number {
  return /^---\n[^]*?^---\n/my.exec(source)?.[0].length ?? 0;
}

/** All that follows the front matter. */
export function bodyOf(source: string): SourcePiece {
  const start = bodyStart(source);
  return pieceAt(start, source.slice(start));
}

/** A statement with the spaces and tabs that stand before it. */
export function lineIn(source: string, { start, end, text }: SourcePiece): SourceLine {
  let from = start;
  while (source[from - 1] === " " || source[from - 1] === "\t") from--;
  return { start, end, text, indent: source.slice(from, start).slice(0, 40) };
}

/** Whether one statement is indented further than another. */
export function isUnder(line: SourceLine, other: SourceLine): boolean {
  return line.indent.length > other.indent.length;
}

/** The trimmed lines past the front matter, other than blank ones, comments and directives. */
export function codeLines(source: string): SourceLine[] {
  const lines = /[ \t]{0,40}%%\{(?:[^%]|%(?!%))*\}%%(?=[ \t]*$)|[^\n]+/gm;
  return matches(bodyOf(source), lines).map((line) => lineIn(source, trimmed(line)))
    .filter(({ text }) => text !== "" && !text.startsWith("%%"));
}

/** The line that gives a diagram some configuration. */
export function directiveFor(config: object): string {
  return `%%{init: ${JSON.stringify(config)}}%%\n`;
}

/** The code lines after the one that names the type, other than the accessible description. */
export function statementLines(source: string): SourceLine[] {
  let described = false;
  return codeLines(source).slice(1).filter(({ text }) => {
    const skipped = described || /^acc(Title|Descr)\s*[:{]/.test(text);
    described = (described || /^accDescr\s*\{/.test(text)) && !text.includes("}");
    return !skipped;
  });
}

/** The text without the double quotes around it, if it has them. */
export function unquoted(text: string): string {
  return text.replace(/^"(.*)"$/, "$1");
}

/** Patterns of what authors write, each with the replacement that Mermaid needs. */
export type Spellings = [written: RegExp, intended: string][];

/** Applies each replacement in turn. */
export function respelt(text: string, spellings: Spellings): string {
  return spellings.reduce((rest, [written, intended]) => rest.replace(written, intended), text);
}

/** A line with what its quotes and brackets hold blanked out, so that a search finds only syntax. */
export function masked(line: string): string {
  return line.replace(LABELS, (label) => "_".repeat(label.length));
}

/** Returns a function that makes an id from a name: always the same one, and new to the source. */
export function idMaker(source: string): (name: string) => string {
  const taken = new Set(source.match(/[\p{L}\p{N}_]+/gu));
  const made = new Map<string, string>();
  let serial = 1;
  return (name) => {
    if (made.has(name)) return made.get(name)!;
    const stem = name.match(/[\p{L}\p{N}_]+/gu)?.join("_") ?? "id";
    let id = taken.has(stem) ? `${stem}_` : stem;
    while (taken.has(id)) id = `${stem}_${++serial}`;
    taken.add(id);
    made.set(name, id);
    return id;
  };
}

/** Whether an id is a property of every object, as `constructor` is. Mermaid 11 fails on those. */
export function isInherited(id: string): boolean {
  return id in Object.prototype;
}

function fromEach(pieces: Pieces, find: (piece: SourcePiece) => SourcePiece[]): SourcePiece[] {
  if (Array.isArray(pieces)) return pieces.flatMap(find);
  return find(typeof pieces === "string" ? pieceAt(0, pieces) : pieces);
}
