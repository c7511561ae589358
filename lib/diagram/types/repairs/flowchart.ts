import { scanFlowchart, type ScannedLabel } from "./flowchart_scan.ts";
import type { SourceRepairs } from "../diagram_type.ts";
import { change, insertion, matches, unquoted } from "../../source/pieces.ts";
import type { SourcePiece } from "../../source/edited_source.ts";
import { unescapeArrows, unescapeNodes, unescapeQuotes } from "../../source/escaped_source.ts";
import { labelEscaper } from "../../source/label_escaper.ts";
import { EMPHASIS } from "../../source/label_text.ts";
import { type BlockKind, closeBlocks } from "./blocks.ts";
import { rewriteNotes, type WrittenNote } from "./notes.ts";
import { declarations, noteCard } from "./flowchart_declarations.ts";
import { inheritedIds, joinedIds, renameIds } from "./flowchart_ids.ts";

const escape = labelEscaper({ reserved: /"|^`/ });
const escapeData = labelEscaper({ reserved: /"/, emphasis: true });
const escapeMarkdown = labelEscaper({ reserved: /"/ });

const SUBGRAPH: BlockKind = { opener: /^subgraph\b(?! *[-=&[({])/, closer: "end" };

// Quotes around a whole label, unless they belong to its words, as in `"a" or "b"` and `"port": "80"`.
const QUOTED = /^"(?![^"]*[^\s"\\([{=:,]"(?![\p{L}\p{N}])[^]*"[^"]*"$)[^]*"$/u;

/** The repairs of a flowchart's source. */
export const flowchartRepairs: SourceRepairs = {
  correctSyntax: [
    unescapeArrows,
    unescapeNodes,
    unescapeQuotes,
    rewriteNotes({ write: noteAsNode }),
    declarations,
    classesInBrackets,
    quotedNodes,
    corrections,
    // Again, since turning a link round leaves the rest of its statement as it was.
    corrections,
    closeBlocks([SUBGRAPH], (source) => scanFlowchart(source).statements),
    lettersReadAsMarks,
    shortenedLabels,
  ],
  renameIds,
  escapeLabels: (source) =>
    scanFlowchart(source).labels.flatMap((label) => change(label, repairedLabel(label))),
  breaksMermaid11: [
    { find: inheritedIds, hint: "Give this node another id" },
    { find: labelsReadAsEdgeIds, hint: "Quote this label" },
  ],
  ambiguities: (source) => [...scanFlowchart(source).ambiguities, ...joinedIds(source)],
};

/** Moves a class out of a shape: `a[("x"):::warm]` → `a[("x")]:::warm`. */
function classesInBrackets(source: string): SourcePiece[] {
  const found = matches(source, /(?<=[[({]"[^"\n]{1,200}"[\])}]?):::[\w-]+[\])}]+/g);
  return change(found, (text) => text.replace(/(:::[\w-]+)(.*)/, "$2$1"));
}

/**
 * Removes the quotes around whole nodes: `"build[Run make]"` → `build[Run make]`. It takes a
 * mention of `"build"` to show that the brackets are no part of a name.
 */
function quotedNodes(source: string): SourcePiece[] {
  const whole = /^"(\w+)\[.+\]"$/;
  if (!/"\w+\[/.test(source)) return [];
  const { nodes } = scanFlowchart(source);
  const names = new Set(nodes.map(({ text }) => unquoted(text)));
  const quoted = nodes.filter(({ text }) => whole.test(text));
  const isMentioned = ({ text }: SourcePiece): boolean =>
    text.includes(" ") && names.has(text.replace(whole, "$1"));
  return quoted.some(isMentioned) ? change(quoted, unquoted) : [];
}

function corrections(source: string): SourcePiece[] {
  return scanFlowchart(source).corrections;
}

/**
 * Gives a node its full label where another mention has only the first words: `a[Auth service]`
 * and `a[Auth]`. Labels that differ in any other way may be two nodes with one id, and are left.
 */
function shortenedLabels(source: string): SourcePiece[] {
  const { labels, subgraphs } = scanFlowchart(source);
  const groups = new Set(subgraphs.map(({ text }) => text));
  const ofNodes = labels.filter(({ owner, data }) =>
    owner?.text && !data && !groups.has(owner.text)
  );
  return [...Map.groupBy(ofNodes, ({ owner }) => owner!.text).values()].flatMap((same) => {
    const words = ({ text }: SourcePiece): string => unquoted(text.trim());
    const full = same.reduce((a, b) => words(b).length > words(a).length ? b : a);
    const isStart = (label: SourcePiece): boolean =>
      words(full).startsWith(words(label)) &&
      /^(?:$|[ :(（]|<br|\\n)/.test(words(full).slice(words(label).length));
    const shorter = same.filter((label) => words(label) !== words(full));
    return same.every(isStart) ? change(shorter, full.text) : [];
  });
}

/** Writes a note as a card on a dotted line. */
function noteAsNode({ targets, text }: WrittenNote, newId: (name: string) => string): string {
  return `${targets.join(" & ")} -.- ${noteCard(newId("note"), text)}`;
}

/** Quotes and escapes a label if it needs that: `call f(x)` → `"call f(x)"`. */
function repairedLabel({ text, needsQuotes, data }: ScannedLabel): string {
  if (data && !text.startsWith('"`')) return repairedDataLabel(text, data);
  const written = text.trim();
  if (text === "" || written === '""') return '" "';
  const markdown = /^"`([^`]*)`"$/.exec(written)?.[1];
  if (markdown !== undefined) return `"\`${escapeMarkdown(markdown)}\`"`;
  const quoted = QUOTED.test(written);
  const intended = (quoted ? written.slice(1, -1) : written).replaceAll('\\"', '"');
  const safe = escape(intended);
  return quoted || safe !== written || needsQuotes.test(written) ? `"${safe}"` : text;
}

/** Quotes a label with `@` in its first word. Mermaid 11 takes `a[me@` for the id of an edge. */
function labelsReadAsEdgeIds(source: string): SourcePiece[] {
  return scanFlowchart(source).labels
    .filter(({ text, start, data }) =>
      !data && /^[^\s"]*@/.test(text) && /\S/.test(source[start - 1]!)
    )
    .flatMap((label) => change(label, repairedLabel(label)));
}

/** Mermaid 11 reads the label in `@{…}` as Markdown, and Mermaid 13 only if it is told to. */
function repairedDataLabel(quoted: string, data: string): string {
  const written = quoted.slice(1, -1);
  if (quoted.startsWith("'") && !/[{}]/.test(written)) return quoted;
  if (/\blabelType *:/.test(data)) return `"${escape(written) || " "}"`;
  const safe = written.split("\\n").map(escapeData).join("\\n") || " ";
  const separator = data.includes("\n") ? `\n${/\n([ \t]*)label/.exec(data)?.[1] ?? ""}` : ", ";
  const isMarked = EMPHASIS.test(safe.replaceAll("\\n", " "));
  return `"${safe}"${isMarked ? `${separator}labelType: markdown` : ""}`;
}

/**
 * Separates a link from an id that begins with `o` or `x`. Mermaid reads `dev---ops` as a link with
 * a circle to `ps`. `A---oB` is left alone, since there the circle is intended.
 */
function lettersReadAsMarks(source: string): SourcePiece[] {
  const { nodes } = scanFlowchart(source);
  const known = new Set(nodes.filter(({ touchingLink }) => !touchingLink).map(({ text }) => text));
  return nodes.flatMap(({ touchingLink, text, start }) => {
    if (!touchingLink || known.has(text)) return [];
    if (!known.has(touchingLink.at(-1) + text) && !/^[a-z]{2}/.test(text)) return [];
    return [insertion(start - 1, touchingLink.length > 3 ? " " : `${touchingLink[0]} `)];
  });
}
