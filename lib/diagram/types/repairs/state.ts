import { quote } from "../../../text/wording.ts";
import type { SourceDefect, SourceLine, SourcePiece } from "../../source/edited_source.ts";
import { correctCommentsIn } from "../../source/envelope.ts";
import {
  change,
  groups,
  idMaker,
  insertion,
  isInherited,
  isUnder,
  matches,
  respelt,
  rewritten,
  type Spellings,
  statementLines,
  trimmed,
} from "../../source/pieces.ts";
import type { SourceRepairs } from "../diagram_type.ts";
import { lineEndsBefore, unescapeArrows, unescapeQuotes } from "../../source/escaped_source.ts";
import { labelEscaper } from "../../source/label_escaper.ts";
import { type BlockKind, closeBlocks, joinBraces } from "./blocks.ts";
import { rewriteNotes } from "./notes.ts";
import { readRelations, type Relation, wholeNames, writeRelations } from "./relations.ts";

const NAME = '\\w*[[({]*"[^"]+"[\\])}]*|(?:[^:"]|::(?!:)){1,200}?';
const CLASS = "(?::::[\\w-]+)?";
const TRANSITION = new RegExp(
  `^(${NAME})${CLASS} *--> *(${NAME})${CLASS} *(?:$| %%.*|:(?!:)(.*))`,
  "d",
);
const ARROW = /-(?:up|down|left|right|\[[^\]]*\]|_+)->|(?:< ?)?[-=.]{1,5} ?>>?|<-+|→/;
const NOTE = /^note +(?:left|right) of +([^: ][^:]*)(?::(.*))?/di;
const COMPOSITE = /^state +("[^"]+"|[^"{ ][^"{]*?) ?\{$/d;
const ALIAS = /^state +"(.*)" +as +\S/d;
const DESCRIPTION = /^("[^"]+"|[\p{L}\p{N}_]+(?:[ -][\p{L}\p{N}_]+)*) *:(?!::)(.*)/du;
// Several words alone on a line, each of which Mermaid would draw as a state.
const PHRASE = /^(?!title |end |.*[-=.]{2})[\p{L}\p{N}][^:{}> ]* [^:{}>]*$/u;
const OTHER = /^(?:state|note|classDef|class|style|click|direction|hide|scale)\s+(?![-=:<.])/i;
const KEYWORD = /^(?:state|note|classDef|class|style|click|scale|default|href)$/i;
// An id and a label in a flowchart's brackets. `Failed(reason)` is more likely a name.
const SHAPED = /^(\w*)(?:[[({]+"([^"]+)"[\])}]+|(?:[[{]|\([[(])+([^*()[\]{}]+)[\])}]+)$/;
// What no name holds, since it is part of a statement that could not be read.
const NOT_A_NAME = /-->|[|;]| as | & |, |^\[\*\].|<</;

const COMPOSITES: BlockKind[] = [{ opener: /^state .*\{$/, closer: "}" }];

// Other ways to declare a state, each with Mermaid's.
const DECLARATIONS: Spellings = [
  [/^subgraph +(\w+) ?\["?([^"]*)"?\]$/, 'state "$2" as $1 {'],
  [/^subgraph +(.+)/, "state $1 {"],
  [/^(\w+) *:? *\{$/, "state $1 {"],
  [/^state +(\w+)(?: +as +| ?\[)("[^"]+")\]?/, "state $2 as $1"],
  [/^state +(\w+) *:(?!:)/, "$1 :"],
  [/^(\w+) +(<<(?:choice|fork|join)>>)$/, "state $1 $2"],
  [/^(choice|fork|join) +(\w+)$/, "state $2 <<$1>>"],
  [/^(\w+)[[({]+"([^"]+)"[\])}]+$|^(\w+)[[{]([^"[\]{}]+)[\]}]$/, 'state "$2$4" as $1$3'],
  [/^linkStyle .*/, "%% $&"],
];

const escapeText = labelEscaper({ reserved: /;|:(?=:|$)/, emphasis: true });
const escapeNote = labelEscaper({ reserved: /[;:]/, emphasis: true });
const escapeQuoted = labelEscaper({ reserved: /"/, emphasis: true });
const escapeNoteLine = labelEscaper({ emphasis: true });

/** A statement's state names and its text. */
interface StateStatement {
  line: SourceLine;
  names: SourcePiece[];
  text?: SourcePiece;
  escape: (label: string) => string;
}

/** The repairs of a state diagram's source. */
export const stateRepairs: SourceRepairs = {
  correctSyntax: [
    unescapeArrows,
    unescapeQuotes,
    lineEndsBefore(/[\w[\]*]+ ?-->/),
    rewriteNotes({
      sound: /^note (?:left|right) of [^\s:,"]+ *(?::.*\S$|\n[^]*end note$)/i,
      write: ({ side, targets, text }) =>
        targets.map((id) => `note ${side === "left" ? side : "right"} of ${id}: ${text}`).join(
          "\n",
        ),
    }),
    joinBraces,
    (source) => correctCommentsIn(outsideNotes(source)),
    semicolons,
    foreignStatements,
    continuedTexts,
    closeBlocks(COMPOSITES, blockLines),
  ],
  renameIds: (source) => declareNames(source, needsId),
  escapeLabels: (source) =>
    statements(source).flatMap(({ text, escape }) => change(text ?? [], escape)),
  breaksMermaid11: [
    { find: inheritedNames, hint: "Give this state another id" },
    { find: emptyComposites, hint: "Remove the braces of this empty state" },
  ],
  ambiguities: unreadNames,
};

/** Finds the labels of a state diagram that may be wrapped. */
export function stateLabels(source: string): SourcePiece[] {
  return statements(source).flatMap(({ text }) => text ?? []);
}

function statements(source: string): StateStatement[] {
  let inNote = false;
  return statementLines(source).map((line): StateStatement => {
    if (inNote) {
      inNote = !/^end note$/i.test(line.text);
      return { line, names: [], text: inNote ? line : undefined, escape: escapeNoteLine };
    }
    const [target, note] = groups(line, NOTE).map(trimmed);
    inNote = target !== undefined && !note;
    if (target) return { line, names: [target], text: note, escape: escapeNote };
    if (OTHER.test(line.text)) {
      const text = groups(line, ALIAS).find(({ text }) => !text.startsWith("`"));
      return { line, names: groups(line, COMPOSITE).map(trimmed), text, escape: escapeQuoted };
    }
    const [from, to, label] = groups(line, TRANSITION).map(trimmed);
    if (from && to) return { line, names: [from, to], text: label, escape: escapeText };
    if (PHRASE.test(line.text)) return { line, names: [line], escape: escapeText };
    const [name, text] = groups(line, DESCRIPTION).map(trimmed);
    return { line, names: name ? [name] : [], text, escape: escapeText };
  });
}

/** Removes semicolons between statements, which Mermaid would make part of a state's name. */
function semicolons(source: string): SourcePiece[] {
  return statements(source).flatMap(({ line, escape }) =>
    escape !== escapeText || OTHER.test(line.text)
      ? []
      : matches(line, /(?<!#\w{1,8}|&#?\w{1,8});(?:$| *(?=[\w[\]*]{1,60} ?-->))/g)
        .flatMap((mark) => change(mark, mark.end === line.end ? "" : "\n"))
  );
}

/** Joins to a text the phrases that are indented under it. */
function continuedTexts(source: string): SourcePiece[] {
  let owner: SourceLine | undefined;
  return statements(source).flatMap(({ line, names, text, escape }, index, all) => {
    if (owner && names[0] === line && isUnder(line, owner)) {
      return [{ start: all[index - 1]!.line.end, end: line.start, text: "<br>" }];
    }
    owner = text && (escape === escapeText || escape === escapeNote) ? line : undefined;
    return [];
  });
}

function outsideNotes(source: string): SourceLine[] {
  return statements(source).filter(({ escape }) => escape !== escapeNoteLine).map(({ line }) =>
    line
  );
}

/** Corrects what is written as in other types: `A -.->|go| B` → `A --> B: go`. */
function foreignStatements(source: string): SourcePiece[] {
  const syntax = { arrow: ARROW, isName: wholeNames(source) };
  return rewritten(outsideNotes(source), (line) => {
    const found = OTHER.test(line) ? [] : readRelations(line, syntax);
    return found.length > 0
      ? writeRelations(found.flatMap(transitions), { line })
      : respelt(line, DECLARATIONS);
  });
}

/** The transitions that a relation stands for: one for each head of its arrow. */
function transitions({ arrow, label, ...ends }: Relation): Relation[] {
  const [from, to] = [ends.from, ends.to].map((name) =>
    name.replace(/^"?[[(]? ?\* ?[\])]?"?$/, "[*]")
  );
  return [
    ...arrow.endsWith("-") ? [] : [{ from: from!, arrow: "-->", to: to!, label }],
    ...arrow.startsWith("<") ? [{ from: to!, arrow: "-->", to: from!, label }] : [],
  ];
}

function blockLines(source: string): SourceLine[] {
  // A state may be called `end`.
  const isState = /--> *end\b/i.test(source);
  return outsideNotes(source).filter(({ text }) => !isState || !/^end$/i.test(text));
}

/** Whether Mermaid would refuse a name, or read it as several states or with its brackets. */
function needsId(name: string): boolean {
  return name !== "[*]" && (KEYWORD.test(name) || /[\s"[\](){}:-]/.test(name));
}

/**
 * Gives an id to each name that cannot be one: `state "In Progress" as In_Progress`. Mermaid would
 * read `In Progress --> Done` as three states. A name that is a state's label gets that state's id.
 */
function declareNames(source: string, needsId: (name: string) => boolean): SourcePiece[] {
  const idFor = idMaker(source);
  const declared = new Set<string>();
  const labelled = idsByLabel(source);
  return statements(source).flatMap(({ line, names }) =>
    names.flatMap((name) => {
      if (!needsId(name.text) || NOT_A_NAME.test(name.text.replace(/".*"/, ""))) return [];
      const [, own, quoted, bare] = SHAPED.exec(name.text) ?? [];
      const label = quoted ?? bare ?? name.text.replaceAll('"', "");
      if (!own && labelled.has(label) && /\W/.test(label)) {
        return change(name, labelled.get(label)!);
      }
      const stem = own || label;
      const id = /^\w+$/.test(stem) && !needsId(stem) && !isInherited(stem) ? stem : idFor(stem);
      if (id === label || declared.has(`${id} ${label}`)) return change(name, id);
      declared.add(`${id} ${label}`);
      const declaration = `state "${label}" as ${id}\n${line.indent}`;
      return [insertion(line.start, declaration), ...change(name, id)];
    })
  );
}

/** Finds the id that each label was given, by `state "Label" as id` or by `id : Label`. */
function idsByLabel(source: string): Map<string, string> {
  return new Map(
    statementLines(source).flatMap(({ text }): [string, string][] => {
      const [, alias, aliased] = /^state +"(.*)" +as +([^\s{]+)/.exec(text) ?? [];
      const [, described, description] = DESCRIPTION.exec(text) ?? [];
      if (alias && aliased) return [[alias, aliased]];
      return described && description ? [[description.trim(), described]] : [];
    }),
  );
}

/** Renames a state such as `constructor`, unless a statement of its own declares it. */
function inheritedNames(source: string): SourcePiece[] {
  const declared = new Set(source.match(/(?<=" +as +)\w+|(?<=\bstate +)\w+(?= +<<)/g));
  return declareNames(source, (name) => isInherited(name) && !declared.has(name));
}

/** Makes a plain state of a composite one that holds nothing: `state S { }` → `S`. */
function emptyComposites(source: string): SourcePiece[] {
  const opened = statementLines(source).flatMap((line, index, lines) => {
    const [, alias, id, closed] =
      /^state +("[^"]*" +as +)?([^\s"{]+) *\{ *(\})?$/.exec(line.text) ?? [];
    if (!id) return [];
    const closer = !closed && lines[index + 1]?.text === "}" ? change(lines[index + 1]!, "") : [];
    const edits = [...change(line, alias ? `state ${alias}${id}` : id), ...closer];
    return [{ id, edits, isEmpty: Boolean(closed) || closer.length > 0 }];
  });
  const filled = new Set(opened.filter(({ isEmpty }) => !isEmpty).map(({ id }) => id));
  return opened.flatMap(({ id, edits }) => filled.has(id) ? [] : edits);
}

/** Finds what stands in place of a name and could not be repaired, such as the rest of a chain. */
function unreadNames(source: string): SourceDefect[] {
  return statements(source).flatMap(({ names }) => names)
    .filter(({ text }) => text !== "[*]" && /[\s[\]()|]/.test(text) && !/ as /.test(text))
    .map(({ text, start }) => ({
      code: "source-ambiguous",
      message: `${quote(text)} is not one state's id. Declare \`state "Its label" as id\`, and ` +
        "write each transition as `a --> b: text`.",
      at: start,
    }));
}
