// C4 source is a list of macros from C4-PlantUML, of which Mermaid knows only some.
import { entityFor } from "../../../forms/mermaid/escape_label.ts";
import { correctCommentsIn } from "../../source/envelope.ts";
import { unescapeArrows } from "../../source/escaped_source.ts";
import {
  change,
  groups,
  insertion,
  isUnder,
  matches,
  rewritten,
  statementLines,
  unquoted,
} from "../../source/pieces.ts";
import type { SourcePiece } from "../../source/edited_source.ts";
import type { SourceRepairs } from "../diagram_type.ts";
import { type BlockKind, closeBlocks, CLOSER } from "./blocks.ts";
import { type C4Macro, intendedMacro, readMacro, writeMacro } from "./c4_macros.ts";
import { readRelations } from "./relations.ts";

const BOUNDARY: BlockKind = { opener: /^\w+\(.*\{$|^\{$/, closer: "}" };

// What only arranges or styles a PlantUML picture.
const PLANTUML_ONLY =
  /^(?:!include|@(?:start|end)uml|skinparam |(?:LAYOUT|SHOW|HIDE)_[A-Z_]+\b|Lay_\w+\(|Add\w+Tag\()/;

// Each kind of macro, and how many arguments come before the last one that is drawn.
const MACROS: [name: string, before: number][] = [
  ["Person|System(?!_Boundary)", 2],
  ["(?:Container|Component)(?!_Boundary)", 3],
  ["(?:Bi)?Rel(?!Index)", 3],
];

// The group is the `", "` between the last argument that is drawn and a last one that is prose.
const SURPLUS = MACROS.map(([name, before]) =>
  new RegExp(
    `^(?:${name})\\w*\\((?:\\s*(?:"[^"]*"|[\\w.-]+)\\s*,){${before}}\\s*"[^"]+("\\s*,\\s*")` +
      `(?=[^"]*[ \\P{ASCII}])[^"]*"\\s*\\)$`,
    "du",
  )
);

/** The repairs of C4 source. */
export const c4Repairs: SourceRepairs = {
  correctSyntax: [
    unescapeArrows,
    (source) => correctCommentsIn(statementLines(source)),
    joinArguments,
    foreignStatements,
    macros,
    closeBlocks([BOUNDARY]),
    emptyBoundaries,
    unknownEnds,
    joinSurplusText,
  ],
};

/** Puts a macro's arguments on one line. */
function joinArguments(source: string): SourcePiece[] {
  const macros = matches(source, /^[ \t]*\w+\((?:.*,)?(?:\n.*,){0,8}\n.*(?:\n[ \t]*)?\)/gm)
    .filter(({ text }) => !/\n\s*\w+\(/.test(text));
  return change(macros, (macro) => macro.replace(/\s*\n\s*/g, " "));
}

/** Rewrites a flowchart's links and subgraphs as macros, and PlantUML's settings as comments. */
function foreignStatements(source: string): SourcePiece[] {
  const isName = (word: string): boolean => /^\w+$/.test(word);
  return rewritten(statementLines(source), (line) => {
    if (PLANTUML_ONLY.test(line)) return `%% ${line}`;
    if (/^title\b/.test(line)) return line.replace(/^title: */, "title ");
    const [, id, title = id] = /^subgraph +(\w+)?(?: ?\[?"?([^"[\]]+)"?\]?)?$/.exec(line) ?? [];
    if (title) return `Boundary(${id ?? title.replace(/[\s,]+/g, "_")}, "${title}", " ") {`;
    const links = readRelations(line, { arrow: /<?[-=.]{1,4}>>?/, isName });
    if (links.length === 0 || links.some(({ from, to }) => /\W/.test(from + to))) return line;
    return links.map(({ from, arrow, to, label }) => {
      const text = unquoted(label).replaceAll('"', entityFor);
      return `${arrow.startsWith("<") ? "BiRel" : "Rel"}(${from}, ${to}, "${text}")`;
    }).join("\n");
  });
}

/** Gives each macro a name that Mermaid knows, sound arguments, and a brace if it holds others. */
function macros(source: string): SourcePiece[] {
  return statementLines(source).flatMap((line, index, lines) => {
    const macro = readMacro(line.text);
    if (!macro) return [];
    const next = lines[index + 1];
    const braceFollows = next?.text === "{";
    const isIndented = next !== undefined && isUnder(next, line) && !/^\w*Rel/.test(next.text);
    const holds = macro.opens || braceFollows || (isIndented && /Boundary|Node/i.test(macro.name));
    const intended = intendedMacro(macro, { holds, source });
    const text = writeMacro({ ...intended, opens: holds && !braceFollows });
    const isSame = text.replace(/ (?=(?:[^"]*"[^"]*")*[^"]*$)/g, "") ===
      line.text.replace(/(?<!^\w+)\s(?=(?:[^"]*"[^"]*")*[^"]*$)/g, "");
    return isSame ? [] : change(line, text);
  });
}

/** Makes an element of each boundary that holds nothing, which Mermaid refuses. */
function emptyBoundaries(source: string): SourcePiece[] {
  return statementLines(source).flatMap((line, index, lines) => {
    const macro = readMacro(line.text);
    if (!macro?.opens || !CLOSER.test(lines[index + 1]?.text ?? "")) return [];
    const element = intendedMacro({ ...macro, opens: false }, { holds: false, source });
    return [...change(line, writeMacro(element)), ...change(lines[index + 1]!, "")];
  });
}

/**
 * Repairs the relations to an alias that nothing has. One that differs only in case or punctuation
 * from an alias or a label means that element. Any other is declared, as a flowchart would do.
 */
function unknownEnds(source: string): SourcePiece[] {
  const all = statementLines(source).flatMap((line) => {
    const macro = readMacro(line.text);
    return macro ? [{ line, macro }] : [];
  });
  const isRelation = ({ name }: C4Macro): boolean => /^(?:Bi)?Rel(?!Index)/.test(name);
  const bare = (text: string): string => text.replaceAll('"', "");
  const key = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const elements = all.filter(({ macro }) => !isRelation(macro)).map(({ macro }) => macro.values);
  const aliases = new Set(elements.map(([alias]) => bare(alias!)));
  const alike = new Map(
    [1, 0].flatMap((at) => elements.map((values) => [key(values[at] ?? ""), values[0]!] as const)),
  );
  return all.filter(({ macro }) => isRelation(macro)).flatMap(({ line, macro }) => {
    const declarations: string[] = [];
    const values = macro.values.map((end, at) => {
      if (at > 1 || aliases.has(bare(end))) return end;
      if (alike.has(key(end))) return alike.get(key(end))!;
      aliases.add(bare(end));
      declarations.push(`System(${end}, "${bare(end)}")\n${line.indent}`);
      return end;
    });
    const isSame = values.every((value, at) => value === macro.values[at]);
    return [
      ...declarations.map((text) => insertion(line.start, text)),
      ...isSame ? [] : change(line, writeMacro({ ...macro, values })),
    ];
  });
}

/**
 * Joins a text that Mermaid would take for an icon's name, or not draw, to the one before it.
 *
 *     System(a, "API", "Rust", "Takes orders")   →   System(a, "API", "Rust: Takes orders")
 */
function joinSurplusText(source: string): SourcePiece[] {
  const lines = statementLines(source);
  return change(SURPLUS.flatMap((pattern) => groups(lines, pattern)), ": ");
}
