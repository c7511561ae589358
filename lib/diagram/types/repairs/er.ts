import type { SourceDefect, SourcePiece } from "../../source/edited_source.ts";
import { correctCommentsIn } from "../../source/envelope.ts";
import {
  change,
  groups,
  insertion,
  respelt,
  rewritten,
  type Spellings,
  trimmed,
  unquoted,
} from "../../source/pieces.ts";
import type { SourceRepairs } from "../diagram_type.ts";
import { lineEndsBefore, unescapeQuotes } from "../../source/escaped_source.ts";
import { labelEscaper } from "../../source/label_escaper.ts";
import { type BlockKind, closeBlocks, joinBraces, splitAtBraces } from "./blocks.ts";
import { intendedAttribute, NO_TYPE } from "./er_attributes.ts";
import { rewriteNotes } from "./notes.ts";
import { readRelations, wholeNames, writeRelations } from "./relations.ts";

const NAME = '"[^"]+"|(?:[^":{}|]|::(?!:)){1,200}?';
const RELATIONSHIP = new RegExp(
  `^(${NAME}) ?[|}][|o](?:--|\\.\\.)[|o][|{] *(${NAME})(?::::\\w+)? *(?::(?!:)(.*))?$`,
  "d",
);
// A line between two cardinalities, sound or not.
const ARROW =
  /(?:[|{}]{1,2}|[|{}][o0]|(?<= )o[|{}]?) ?[-.]{1,4}>?(?: ?(?:[o0][|{}]|[|{}<][|{}]?)(?:o(?= ))?|o(?= ))/;
// Authors take a crow's foot for a brace, and close it: `A ||--|{ B } : has`.
const CLOSED_FOOT = /([-.][|o]\{ *[^\s{}:"]+) *\}\|{0,2}(?= *(?::|$))/;
const ENUM = /^(\w+) ?\((['"][^()]*)\) +(\w[^"]*)(?:"(.*)")?$/;
const COMMENT = /^[^"]+"([^`].*)"$/d;
// Words of the grammar, which only a quoted name or label may be.
const KEYWORD = /^(?:to|one|many|u|style|class|classDef|subgraph|end|\d.*)$/i;
const PLAIN_NAME = /^[\p{L}\p{N}_.*-]+(?:\[.*\])?(?::::[\w,-]+)?$/u;

const BLOCKS: BlockKind[] = [
  { opener: /^subgraph +\w(?!.*\{$)/, closer: "end" },
  { opener: /\{$/, closer: "}", foreign: new RegExp(`\\{$|^[^"]*\\w ?(?:${ARROW.source})`) },
];

// Other ways to declare an entity, each with Mermaid's.
const DECLARATIONS: Spellings = [
  [/^(?:entity|table|class|actor|component) +(?=[\p{L}\p{N}_"].*\{$)/u, ""],
  [/^(?:(\w+) +as +("[^"]+")|("[^"]+") +as +(\w+))/, "$1$4[$2$3]"],
  [/^(\w+) ?\[(?!")(.*[^\w"].*)\](?= *\{?$)/, '$1["$2"]'],
  [/^(\w+)( \([^"]*\))(?= *\{$)/, '$1["$1$2"]'],
];

/** Sorts the lines into those inside an entity's braces and the rest. */
const byPlace = splitAtBraces({
  opens: (line) => line.endsWith("{"),
  closes: (line) => line.endsWith("}"),
});

const escape = labelEscaper({ reserved: /"/, emphasis: true });

/** The repairs of an entity relationship diagram's source. */
export const erRepairs: SourceRepairs = {
  correctSyntax: [
    unescapeQuotes,
    lineEndsBefore(/\w+ +[|}][|o](?:--|\.\.)/),
    notesAsComments,
    joinBraces,
    closeBlocks(BLOCKS),
    (source) => correctCommentsIn(byPlace(source).outside),
    (source) => correctCommentsIn(byPlace(source).inside.filter(({ text }) => /^\W|%%/.test(text))),
    statements,
    missingLabels,
    enumValues,
    attributes,
  ],
  escapeLabels(source) {
    const { inside, outside } = byPlace(source);
    return [
      ...change(groups(inside, COMMENT), escape),
      ...outside.flatMap((line) => {
        const [from, to, label] = groups(line, RELATIONSHIP).map(trimmed);
        const names = from && to ? [from, to] : groups(line, /^([^"{[]+)\{$/d).map(trimmed);
        const unsound = names.filter(({ text }) =>
          !/[",]/.test(text) && (!PLAIN_NAME.test(text) || KEYWORD.test(text))
        );
        return [...change(unsound, (name) => `"${name}"`), ...change(label ?? [], repairedLabel)];
      }),
    ];
  },
  ambiguities: notes,
};

/** Finds the labels of an entity relationship diagram that may be wrapped. */
export function erLabels(source: string): SourcePiece[] {
  return byPlace(source).outside.flatMap((line) =>
    groups(groups(line, RELATIONSHIP).slice(2), /^ *"([^`].*)"$/d)
  );
}

/** Quotes and escapes a relationship's label if it needs that: `has many` → `"has many"`. */
function repairedLabel(written: string): string {
  if (written.startsWith('"`') || /[|o](?:--|\.\.)[|o]/.test(written)) return written;
  if (/^[\p{L}\p{N}_-]+$/u.test(written) && !KEYWORD.test(written)) return written;
  return `"${escape(unquoted(written))}"`;
}

/** Corrects declarations and relationships: `A ||-o} B "has"` → `A ||--o{ B: has`. */
function statements(source: string): SourcePiece[] {
  const syntax = { arrow: ARROW, isName: wholeNames(source), shortNames: true } as const;
  return rewritten(byPlace(source).outside, (line) => {
    const found = readRelations(line.replace(CLOSED_FOOT, "$1"), syntax)
      .map((relation) => ({ ...relation, arrow: intendedArrow(relation.arrow) }));
    return found.length > 0 ? writeRelations(found, { line }) : respelt(line, DECLARATIONS);
  });
}

/** Spells each cardinality by its marks: a ring for zero, and a brace for many. */
function intendedArrow(written: string): string {
  const [left, right] = written.split(/[-.]+>?/).map((marks) => ({
    least: /[o0]/.test(marks) || !marks.includes("|") ? "o" : "|",
    many: /[{}<]/.test(marks),
  }));
  const line = written.includes(".") ? ".." : "--";
  return `${left!.many ? "}" : "|"}${left!.least}${line}${right!.least}${right!.many ? "{" : "|"}`;
}

function missingLabels(source: string): SourcePiece[] {
  return byPlace(source).outside.filter((line) => groups(line, RELATIONSHIP).length === 2)
    .map(({ end }) => insertion(end, ' : ""'));
}

/** Moves values out of a type, which may hold no quotes: `enum('a') kind` → `enum kind "'a'"`. */
function enumValues(source: string): SourcePiece[] {
  return change(byPlace(source).inside, (line) => {
    const [, type, values, rest, comment] = ENUM.exec(line) ?? [];
    if (!type) return line;
    const note = [values!.replaceAll('"', "'"), comment].filter(Boolean).join(", ");
    return `${type} ${rest!.trim()} "${note}"`;
  });
}

function attributes(source: string): SourcePiece[] {
  const lines = byPlace(source).inside;
  const types = new Set(lines.flatMap(({ text }) => /^\S+(?= +(?![PFU]K\b)\w)/.exec(text) ?? []));
  return rewritten(lines, (line) => intendedAttribute(line, types));
}

/** This type has no notes, so a note on an entity becomes a row of it that has only a comment. */
function notesAsComments(source: string): SourcePiece[] {
  const entities = new Set(
    byPlace(source).outside.flatMap((line) => [
      ...groups(line, RELATIONSHIP).slice(0, 2),
      ...groups(line, /^([^\s[{]+)(?=[\s[{]).*\{$/d),
    ]).map(({ text }) => text.trim()),
  );
  return rewriteNotes({
    write: ({ targets, text }) =>
      targets.every((name) => entities.has(name))
        ? targets.map((name) => `${name} {\n${NO_TYPE} ${NO_TYPE} "${text}"\n}`).join("\n")
        : undefined,
  })(source);
}

/** Finds the notes that are left, whose words Mermaid would draw as entities. */
function notes(source: string): SourceDefect[] {
  return byPlace(source).outside.filter(({ text }) => /^note (?:for|over|\w+ of) /i.test(text))
    .map(({ start }) => ({
      code: "source-ambiguous",
      message: "An entity relationship diagram has no notes. Write it as an attribute's comment.",
      at: start,
    }));
}
