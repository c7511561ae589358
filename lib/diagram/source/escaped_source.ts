// Repairs of source that was escaped for JSON or HTML on its way, and never unescaped.
import { change, codeLines, matches, matchesOutside, statementLines } from "./pieces.ts";
import type { FindEdits, SourcePiece } from "./edited_source.ts";
import { decoded, ENTITY, entityText } from "./entities.ts";

const IN_QUOTES = /"[^"]*"/;
const LABEL = /"[^"]*"|\[[^[\]]*\]|\([^()]*\)|\{[^{}]*\}|\|[^.|-][^|]*\||(?<!:):(?:[^:].*|$)/;
const ESCAPED_ARROW = /(?:&lt;){1,2}(?=\|?[-=.])|(?<=[-=.]\|?)(?:&gt;){1,2}/;
const QUOTE = '(?:&quot;|&#34;|&#x22;|\\\\")';
const QUOTED_PAIR = new RegExp(`${QUOTE}.{0,1000}?${QUOTE}`);
// A label that does not begin with a quote, so that any quotes in it are part of its text.
const RUNNING_TEXT = new RegExp(
  `(?:(?<![-.][o|])[[({]+/?|(?<=[-=.>] ?)\\||(?<!:): *)(?![[({/ |:]|${QUOTE})(?:(?!label: )[^\\])}|])*`,
);
const JSON_ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "" };

/** Unescapes a source whose header is followed by a written `\n`: `graph TD\n  a[\"x\"]`. */
export function unescapeJson(source: string): SourcePiece[] {
  const [header] = codeLines(source);
  if (!header || !/^[\w -]+;?(?:\\r)?\\n/.test(header.text)) return [];
  const found = matches(header, /\[[^[\]]*\]|\\"(?:[^\\]|\\[^"])*\\"|"[^"]*"|\\[\\"nrt]/g);
  return change(found, (text) => {
    // In a label, `\n` is already a line break.
    const escapes = text.length > 2 ? /\\([\\"])/g : /\\(.)/g;
    return text.replace(escapes, (_, char) => JSON_ESCAPES[char] ?? char);
  });
}

/** Makes the repair that turns a written `\n` into a line end, where `statement` follows it. */
export function lineEndsBefore(statement: RegExp): FindEdits {
  const pattern = new RegExp(`\\\\n(?= *(?:${statement.source}))`);
  return (source) => {
    const lines = statementLines(source).filter(({ text }) => !/^note\s/i.test(text));
    return change(matchesOutside(lines, { pattern, skipped: IN_QUOTES }), "\n");
  };
}

/**
 * Decodes the entities in arrows: `a --&gt; b` → `a --> b`. A source that has such arrows and no
 * angle bracket was escaped whole, so its labels are decoded too.
 */
export function unescapeArrows(source: string): SourcePiece[] {
  const arrows = matchesOutside(statementLines(source), { pattern: ESCAPED_ARROW, skipped: LABEL });
  const whole = arrows.length > 0 && !/[<>]/.test(source);
  return change(whole ? matches(source, /&(?:[lg]t|amp|quot|#39|#x27);/g) : arrows, decoded);
}

/** Decodes the quotes around a label or a name: `a[&quot;x&quot;]` or `a[\"x\"]` → `a["x"]`. */
export function unescapeQuotes(source: string): SourcePiece[] {
  // A label in quotes may run over several lines.
  const bare = source.replace(/(?<!\\)"(?:\\"|[^"])*"/g, (label) => "x".repeat(label.length));
  const pairs = matchesOutside(statementLines(bare), {
    pattern: QUOTED_PAIR,
    skipped: RUNNING_TEXT,
  });
  return change(matches(pairs, new RegExp(`^${QUOTE}|${QUOTE}$`, "g")), '"');
}

/** Decodes a flowchart's other punctuation: `a&#91;x&#93; &amp; b` → `a[x] & b`. */
export function unescapeNodes(source: string): SourcePiece[] {
  const skipped = new RegExp(
    `${LABEL.source}|^subgraph .*|(?<![-=.])(?:--|==|-\\.) .*?(?:--|==|\\.-)`,
  );
  const lines = codeLines(source.replace(/"[^"]*"/g, (label) => "x".repeat(label.length)));
  const entities = matchesOutside(lines, { pattern: ENTITY, skipped });
  return change(entities.filter(({ text }) => /[&|[\](){}]/.test(entityText(text) ?? "")), decoded);
}
