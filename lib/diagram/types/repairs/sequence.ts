import {
  change,
  groups,
  insertion,
  isUnder,
  pieceAt,
  respelt,
  rewritten,
  type Spellings,
} from "../../source/pieces.ts";
import type { SourceLine, SourcePiece } from "../../source/edited_source.ts";
import type { SourceRepairs } from "../diagram_type.ts";
import { correctCommentsIn } from "../../source/envelope.ts";
import { lineEndsBefore, unescapeArrows, unescapeQuotes } from "../../source/escaped_source.ts";
import { labelEscaper } from "../../source/label_escaper.ts";
import { type BlockKind, closeBlocks, CLOSER } from "./blocks.ts";
import { rewriteNotes, type WrittenNote } from "./notes.ts";
import { readRelations, type Relation, writeRelations } from "./relations.ts";
import { declarations, quotedNames, reservedIds } from "./sequence_participants.ts";
import {
  ACTIVATION,
  DECLARATION,
  KEYWORD,
  mentions,
  message,
  namesIn,
  sequenceLabels,
  statements,
} from "./sequence_statements.ts";

// Any arrow with a head, but not the half heads of `-|\` and the like.
const ARROW = /<{1,2}[-=.]+>{0,2}|(?:[-=]|\.\.)[-=.]* ?>+|→/;
const SOUND_ARROW = /^(?:<<--?>>|--?>>?)$/;
// Mermaid takes this `#` for the start of a comment.
const HEX_BACKGROUND = /(?<=^(?:rect|box) +)#([\da-f]{2})([\da-f]{2})([\da-f]{2})\b/i;
const TITLED_RECT = /^(rect +rgba?\([^()]*\)) +(?!%%)(.+)/;
const OPENER = /^(loop|alt|opt|par|par_over|critical|break|rect)(?:\s+(?![-<])|$)/di;
const DIVIDER = /^(else|and|option)(?:\s+(?![-<])|$)/di;
// One of the groups is its title.
const GROUP = /^subgraph +\w+ ?\["?(.*?)"?\]$|^(?:subgraph|group) +"?(.*?)"?$/;
const LIST_ITEM = /^(?:[-*•]|\d+\.) /;
const SHADE = "rgba(128, 128, 128, 0.12)";

// Other languages' words for a block, each with Mermaid's.
const BLOCK_WORDS: Spellings = [
  [/^if /, "alt "],
  [/^(?:elif|elseif) /, "else "],
  [/^(?:for|while) /, "loop $&"],
  [/^parallel\b/, "par"],
  [/^try$/, "critical try"],
  [/^(?:catch|except)\b/, "option $&"],
  // PlantUML's divider and its delay.
  [/^(==+|\.{3}) *([^\s=.].*?) *\1$/, "Note: $2"],
  // Mermaid's only block with no meaning of its own has no title, so a note gives that.
  [GROUP, `rect ${SHADE}\nNote: $1$2`],
];

const BLOCKS: BlockKind[] = [
  { opener: OPENER, closer: "end", divider: DIVIDER },
  {
    opener: /^box(?:\s+(?![-<])|$)/i,
    closer: "end",
    foreign: /^(?!participant |actor |destroy )/i,
  },
];

const escape = labelEscaper({ reserved: /[#;]/ });

/** The repairs of a sequence diagram's source. */
export const sequenceRepairs: SourceRepairs = {
  correctSyntax: [
    unescapeArrows,
    unescapeQuotes,
    lineEndsBefore(/\w+ ?--?>>[+-]? ?\w+ ?:/),
    rewriteNotes({
      sound: /^note +(?:over [^:：]+|(?:left|right) of [^:：,]+):.*\S$/i,
      write: note,
    }),
    (source) => correctCommentsIn(statements(source).filter(({ text }) => /^[%/<]/.test(text))),
    groupsOfParticipants,
    foreignStatements,
    continuedTexts,
    declarations,
    missingColons,
    spanningNotes,
    closeBlocks(BLOCKS, statements),
    misplacedElses,
  ],
  unquote: quotedNames,
  renameIds: reservedIds,
  escapeLabels: (source) => change(sequenceLabels(source), escape),
  lastResort: idleDeactivations,
  breaksMermaid11: [{ find: signsBeforeX, hint: "Put a space here, since `-x` is an arrow" }],
};

function note({ side, targets, text }: WrittenNote): string {
  const isBeside = targets.length === 1 && /left|right/.test(side);
  return `Note ${isBeside ? `${side} of` : "over"} ${targets.join(",")}: ${text}`;
}

/** Corrects what is written as in other types: `A-.->|x| B` → `A -->> B: x`, `if` → `alt`. */
function foreignStatements(source: string): SourcePiece[] {
  const lines = statements(source);
  const known = new Set(lines.flatMap(namesIn));
  const declared = new Set(lines.map(({ text }) => DECLARATION.exec(text)?.[1]));
  const isName = (word: string): boolean => known.has(word);
  return rewritten(lines, (line) => {
    const [word, next = ""] = line.split(/\s+/, 2);
    if (/^(?:de)?activate +\w+(?:, *\w+)+$/.test(line)) return line.replace(/, */g, `\n${word} `);
    if (KEYWORD.test(word!) && !/^[-<]/.test(next)) {
      return line.replace(HEX_BACKGROUND, rgb).replace(TITLED_RECT, "$1\nNote: $2");
    }
    // A sound message is left alone, and so is one to a participant that is declared.
    const [from, arrow, , to, text] = message(pieceAt(0, line)).map((part) => part.text);
    const isPlain = declared.has(to) || (text !== undefined && !/[：|>,]/.test(to!));
    if (arrow && isPlain && !/[-.=]$/.test(from!)) return line;
    const found = readRelations(line, { arrow: ARROW, isName, shortNames: true });
    if (found.length > 0 || arrow) {
      return writeRelations(found.map(intendedMessage), { line, gap: "" });
    }
    return respelt(line, BLOCK_WORDS)
      .replace(
        /^(\w+) *: /,
        (all, id) => isName(id) && !KEYWORD.test(id) ? `Note over ${id}: ` : all,
      );
  });
}

/** Makes a box of a group that begins with a participant's declaration. */
function groupsOfParticipants(source: string): SourcePiece[] {
  const openers = statements(source).filter((line, index, lines) =>
    DECLARATION.test(lines[index + 1]?.text ?? "") && message(line).length === 0
  );
  return change(openers, (line) => line.replace(GROUP, "box transparent $1$2"));
}

function rgb(_: string, ...channels: string[]): string {
  return `rgb(${channels.slice(0, 3).map((hex) => parseInt(hex, 16)).join(", ")})`;
}

function intendedMessage({ from, arrow, to, label }: Relation): Relation {
  if (SOUND_ARROW.test(arrow)) return { from, arrow, to, label };
  const line = /--|\./.test(arrow) ? "--" : "-";
  if (!arrow.startsWith("<")) return { from, arrow: `${line}>>`, to, label };
  return arrow.endsWith(">")
    ? { from, arrow: `<<${line}>>`, to, label }
    : { from: to, arrow: `${line}>>`, to: from, label };
}

/**
 * Joins to a message or a note the lines that follow it and are no statements, if they are indented
 * under it or are the items of a list.
 */
function continuedTexts(source: string): SourcePiece[] {
  let owner: SourceLine | undefined;
  return statements(source).flatMap((line, index, lines) => {
    const isStatement = mentions(line).length > 0 || KEYWORD.test(line.text.split(/[\s:]/)[0]!) ||
      line.text.startsWith("# ") || /-[|/\\]|[|/\\]-/.test(line.text);
    const closesText = owner && /^[}\])]+$/.test(line.text) && /[{[(]$/.test(owner.text);
    const isInside = owner &&
      (isUnder(line, owner) || closesText || LIST_ITEM.test(line.text));
    if (isInside && !isStatement) {
      return [{ start: lines[index - 1]!.end, end: line.start, text: "<br>" }];
    }
    owner = mentions(line).length > 0 && line.text.includes(":") ? line : undefined;
    return [];
  });
}

/** Ends a message that has no text with a colon, unless its text may be in the receiver's name. */
function missingColons(source: string): SourcePiece[] {
  return statements(source).flatMap((statement) => {
    const [, , , to, text] = message(statement);
    return !to || text || /[\s[]/.test(to.text) ? [] : [insertion(statement.end, ": ")];
  });
}

/**
 * Gives two ends to a note over several participants, or over none and so over all. Those that it
 * is the first to name are declared, so that their order is kept.
 *
 *     Note over B,A,C: x   →   Note over A,C: x
 */
function spanningNotes(source: string): SourcePiece[] {
  const lines = statements(source);
  const order = [...new Set(lines.flatMap(namesIn))];
  const seen = new Set<string>();
  return rewritten(lines, (line) => {
    const named = namesIn(pieceAt(0, line));
    const [, text] = /^note(?: over [^:,]+,[^:,]+,[^:]+| )?:(.*)/i.exec(line) ?? [];
    const spans = text !== undefined && order.length > 0;
    const spanned = spans
      ? order.filter((name) => named.length === 0 || named.includes(name))
      : named;
    const fresh = spanned.filter((name) => !seen.has(name));
    for (const name of fresh) seen.add(name);
    if (!spans) return line;
    const ends = [...new Set([spanned[0], spanned.at(-1)])].join(",");
    return `${fresh.map((name) => `participant ${name}\n`).join("")}Note over ${ends}:${text}`;
  });
}

/**
 * Removes the deactivation of a participant that is not active. Authors end one activation in each
 * branch of an `alt`, but Mermaid lets it end only once. Where the sender was never active, the `-`
 * of `A->>-B` is meant for the receiver, as a `+` is.
 */
function idleDeactivations(source: string): SourcePiece[] {
  const active = new Map<string, number>();
  const step = (id: string, by: number): boolean => {
    const depth = (active.get(id) ?? 0) + by;
    if (depth >= 0) active.set(id, depth);
    return depth >= 0;
  };
  return statements(source).flatMap((statement) => {
    const [from, , sign, to] = message(statement);
    if (sign?.text === "+") step(to!.text, 1);
    if (sign?.text === "-" && !step(from!.text, -1)) {
      const endsReceiver = !active.has(from!.text) && step(to!.text, -1);
      const ending = `\n${statement.indent}deactivate ${to!.text}`;
      return [...change(sign, ""), ...endsReceiver ? [insertion(statement.end, ending)] : []];
    }
    const [verb, id] = groups(statement, ACTIVATION);
    const action = verb?.text.toLowerCase();
    if (action === "activate") step(id!.text, 1);
    return action === "deactivate" && !step(id!.text, -1) ? change(statement, "") : [];
  });
}

/** Makes an `alt` of an `opt` that has an `else`, and an `and` of an `else` in a `par`. */
function misplacedElses(source: string): SourcePiece[] {
  const open: SourcePiece[] = [];
  return statements(source).flatMap((statement) => {
    if (BLOCKS.some(({ opener }) => opener.test(statement.text))) open.push(statement);
    else if (CLOSER.test(statement.text)) open.pop();
    const [divider] = groups(statement, /^(else)\b/di);
    const [opener] = divider && open.length > 0 ? groups(open.at(-1)!, /^(opt|par)\b/di) : [];
    if (!divider || !opener) return [];
    return /opt/i.test(opener.text) ? change(opener, "alt") : change(divider, "and");
  });
}

/** Parts a deactivation from a receiver that begins with `x`: `a->>-xray` → `a->>- xray`. */
function signsBeforeX(source: string): SourcePiece[] {
  const messages = statements(source).filter((statement) => message(statement).length > 0);
  return groups(messages, /^[^:>]*>>? *-(x)[^:]*:/di).map(({ start }) => insertion(start, " "));
}
