import { entityFor } from "../../../forms/mermaid/escape_label.ts";
import { correctCommentsIn } from "../../source/envelope.ts";
import type { SourceRepairs } from "../diagram_type.ts";
import { lineEndsBefore, unescapeArrows, unescapeQuotes } from "../../source/escaped_source.ts";
import {
  change,
  groups,
  insertion,
  isInherited,
  matches,
  rewritten,
  statementLines,
  trimmed,
} from "../../source/pieces.ts";
import type { SourcePiece } from "../../source/edited_source.ts";
import { labelEscaper } from "../../source/label_escaper.ts";
import { FORMATTING_TAG } from "../../source/label_text.ts";
import { closeBlocks, joinBraces } from "./blocks.ts";
import { intendedDeclaration } from "./class_declarations.ts";
import { ARROW, byPlace, CLASS_BLOCKS } from "./class_lines.ts";
import { isUnsound, renameClasses } from "./class_names.ts";
import { rewriteNotes } from "./notes.ts";
import { readRelations, wholeNames, writeRelations } from "./relations.ts";

const AFTER_COLON = /^((?:"[^"]*"|`[^`]*`|:::|[^":`])+):(?!::)(.+)/d;
const NOTE = /^note +(?:for +\S+ +)?"([^`].*)"$/d;
const OTHER =
  /^(?:class|classDef|style|cssClass|click|link|callback|note|namespace)\s+(?![-.<*]|o[-.])/;

// The parser reads a class body again for each stray brace in it, which can take many seconds.
const MAX_BRACES = 250;

// As in `A 1 --> 0..* B`.
const BARE_MULTIPLICITY =
  /(?<=^\w+ |^[^:]*(?:--|\.\.)[|>*o]* )(?:\d+\.\.[\d*n]+|\d+|\*)(?= [-.<*\w])/g;

const CROWS_FEET = /(?<=^(?:\S+|"[^"]+") +)[|}][|o](?:--|\.\.)[|o][|{](?= )/;

const escapeAfterColon = labelEscaper({ reserved: /:|;(?!$|.{1,80}?(?:--|\.\.))/ });
const escapeNote = labelEscaper({ reserved: /"/ });

/** The repairs of a class diagram's source. */
export const classRepairs: SourceRepairs = {
  correctSyntax: [
    unescapeArrows,
    unescapeQuotes,
    lineEndsBefore(/\w+ +[<|*o]*(?:--|\.\.)[|>*o]* +\w/),
    rewriteNotes({
      sound: /^note for [^:]+ "/,
      write: ({ targets, text }) => targets.map((name) => `note for ${name} "${text}"`).join("\n"),
    }),
    joinBraces,
    (source) => correctCommentsIn(byPlace(source).outside),
    nestedBraces,
    declarations,
    closeBlocks(CLASS_BLOCKS),
    // Again, for those that a body with no closing brace hid.
    declarations,
    emptyNamespaces,
    relations,
    outOfNamespaces,
    undeclaredAnnotations,
    returnTypes,
  ],
  renameIds: (source) => renameClasses(source, isUnsound),
  escapeLabels(source) {
    const { inside: members, outside } = byPlace(source);
    return [
      ...change(members, escapeMember),
      ...outside.flatMap((line) => {
        const [note] = groups(line, NOTE);
        if (note) return change(note, escapeNote);
        const [owner, text] = afterColon(line);
        if (!text || text.text.startsWith("<<")) return [];
        const escaped = escapeAfterColon(text.text);
        return change(text, /^\w+$/.test(owner!.text) ? escapeUnderscores(escaped) : escaped);
      }),
    ];
  },
  breaksMermaid11: [{
    find: (source) => renameClasses(source, isInherited),
    hint: "Give this class another id",
  }],
  checkCost(source) {
    if (source.split("{").length - 1 <= MAX_BRACES) return undefined;
    const message = `A class diagram may open ${MAX_BRACES} braces. Split it into several.`;
    return { code: "diagram-too-large", message };
  },
};

/** Finds the labels of a class diagram that may be wrapped. */
export function classLabels(source: string): SourcePiece[] {
  return byPlace(source).outside.flatMap((line) => {
    const [before, text] = afterColon(line);
    return text && /--|\.\./.test(before!.text) ? [text] : groups(line, NOTE);
  });
}

/** Escapes what Mermaid would take for the end of the class, or Mermaid 11 for a tag or emphasis. */
function escapeMember(member: string): string {
  if (member.startsWith("<<")) return member;
  const tags = new RegExp(`(${FORMATTING_TAG.source})|<(?=[a-z])`, "gi");
  return escapeUnderscores(member).replace(tags, (found, kept?: string) => kept ?? entityFor(found))
    .replace(/^([^{]*)(\{.*\})/, (_, before, pair) => before + pair.replace(/[{}]/g, entityFor))
    .replace(/^"[^]*/, (quoted) => quoted.replaceAll('"', entityFor));
}

/** Escapes the underscores around a name such as `__init__`. */
function escapeUnderscores(member: string): string {
  return member.replace(
    /\b_+[^\s_].{0,200}?_\b/g,
    (name) => name.replace(/\b_+|_+\b/g, (run) => entityFor("_").repeat(run.length)),
  );
}

/** Escapes the braces of a member that runs over several lines. */
function nestedBraces(source: string): SourcePiece[] {
  let depth = 0;
  return statementLines(source).flatMap((line) => {
    if (depth === 0 && !/^(?:[-+#~].*|\w+ ?[:(].*)\{$/.test(line.text)) return [];
    const braces = matches(line, /[{}]/g);
    for (const { text } of braces) depth += text === "{" ? 1 : -1;
    return change(braces, entityFor);
  });
}

function declarations(source: string): SourcePiece[] {
  return rewritten(byPlace(source).outside, intendedDeclaration);
}

/** Corrects relations that are written as in other types: `A -.->|uses| B` → `A ..> B: uses`. */
function relations(source: string): SourcePiece[] {
  const syntax = { arrow: ARROW, isName: wholeNames(source), shortNames: true } as const;
  return rewritten(byPlace(source).outside.filter(({ text }) => !OTHER.test(text)), (line) => {
    const counted = line.replace(BARE_MULTIPLICITY, '"$&"').replace(CROWS_FEET, multiplicities);
    const found = readRelations(counted, syntax)
      .map((relation) => ({ ...relation, arrow: intendedArrow(relation.arrow) }));
    return writeRelations(found, { line });
  });
}

/** Writes an entity relationship's line as a class diagram does: `||--o{` → `"1" -- "0..*"`. */
function multiplicities(arrow: string): string {
  const [left, right] = [arrow.slice(0, 2), arrow.slice(4)].map((marks) =>
    `"${marks.includes("o") ? 0 : 1}..${/[{}]/.test(marks) ? "*" : 1}"`.replace("1..1", "1")
  );
  return `${left} ${arrow.slice(2, 4)} ${right}`;
}

/** Keeps an arrow's ends, and gives it one of the two lines that a relation may have. */
function intendedArrow(written: string): string {
  const [, tail, line, head] = /^([^-=.]*)([-=.]+)(.*)/.exec(written.replace("→", "->"))!;
  return (tail + (line!.includes(".") ? ".." : "--") + head).replaceAll(" ", "")
    .replaceAll("<>", "o").replace(">>", ">");
}

/** Makes a class of each namespace that holds nothing, which Mermaid refuses. */
function emptyNamespaces(source: string): SourcePiece[] {
  const empty = byPlace(source).outside.filter((_, index, lines) => lines[index + 1]?.text === "}");
  return change(groups(empty, /^(namespace) .*\{$/d), "class");
}

/** A namespace takes only classes and notes, so a bare name is declared, and the rest moves out. */
function outOfNamespaces(source: string): SourcePiece[] {
  let depth = 0;
  const misplaced = byPlace(source).outside.filter(({ text }) => {
    depth += text.endsWith("{") ? 1 : text === "}" ? -1 : 0;
    return depth > 0 && !/^(?:class |namespace |note )|\}$/.test(text);
  });
  return misplaced.flatMap((line) =>
    /^\w+$/.test(line.text)
      ? change(line, `class ${line.text}`)
      : [...change(line, ""), insertion(source.trimEnd().length, `\n${line.text}`)]
  );
}

/** Declares a class that an annotation is the first to name, which Mermaid refuses. */
function undeclaredAnnotations(source: string): SourcePiece[] {
  const seen = new Set<string>();
  return rewritten(byPlace(source).outside, (line) => {
    const [, name] = /^<<[^<>]+>> *(\w+)$/.exec(line) ?? [];
    const isNew = name !== undefined && !seen.has(name);
    for (const word of line.match(/\w+/g) ?? []) seen.add(word);
    return isNew ? `class ${name}\n${line}` : line;
  });
}

function afterColon(line: SourcePiece): SourcePiece[] {
  return OTHER.test(line.text) ? [] : groups(line, AFTER_COLON).map(trimmed);
}

/** Removes the colon from `+size(): int`, since Mermaid adds one of its own. */
function returnTypes(source: string): SourcePiece[] {
  const { inside: members, outside } = byPlace(source);
  const inline = outside.map(afterColon).flatMap(([owner, text]) =>
    text && /^\w+$/.test(owner!.text) ? [text] : []
  );
  return change(groups([...members, ...inline], /\)[$*]?( ?: *)[^()\s][^()]*$/d), " ");
}
