// Mermaid can parse a source without an error and still drop some of it. This check notices.
import { quote } from "../../text/wording.ts";
import { replaced, type SourceDefect } from "./edited_source.ts";
import { flattened, stringsIn } from "./parse.ts";
import { codeLines, matches } from "./pieces.ts";
import { isLinkStatement } from "./sanitise.ts";
import type { TypedSource } from "../types/diagram_type.ts";

const WORD = /[\p{L}\p{N}]+/gu;
const NUMBER = /(?<![\p{L}\p{N}])\d*\.?\d+(?:e[+-]?\d+)?(?![\p{L}\p{N}])/giu;
// A node's `@{…}` data, whose quoted values may hold braces; its classes; a comment after a label.
const DECORATION = /@\{(?:"[^"]*"|[^"{}])*\}|:::[\w,-]+|[\])}"] %%.*/g;

// Statements that put no words in the picture.
const SILENT = /^(?:header|style|classDef|cssClass|linkStyle|acc\w+|hideEmpty|scale|autonumber)$/;

/** Gives a defect for the first word or number of the source that is nowhere in its parse. */
export function lostWords({ source, type, parsed }: TypedSource): SourceDefect[] {
  const silent = flattened(parsed.statements).filter((statement) => {
    const { kind, range } = statement;
    if (isLinkStatement(statement, source)) return true;
    // Mermaid takes any line that holds `direction LR` for a direction.
    if (kind === "direction") {
      return /^direction\s+\w\w;?$/.test(source.slice(range.start, range.end).trim());
    }
    return kind === "class" ? !type.declaresClasses : SILENT.test(kind);
  }).map(({ range }) => ({ ...range, text: " ".repeat(range.end - range.start) }));
  const numbers = new Set(numbersIn(parsed.model));
  const spoken = [type.outside, DECORATION, type.syntax].reduce(
    (text, pattern) => pattern ? text.replace(pattern, blank) : text,
    replaced(source, silent.sort((a, b) => a.start - b.start)),
  ).replace(NUMBER, (found) => numbers.has(Number(found)) ? blank(found) : found);
  const keywords = [...type.keywords?.split(" ") ?? [], ...type.titleStatement ? ["title"] : []];
  // A Gantt chart's model holds its whole source.
  const strings = [
    ...stringsIn({ ...parsed.model, warnings: [], source: "" }),
    ...type.headers,
    ...keywords,
  ];
  const kept = new Set(strings.join(" ").toLowerCase().match(WORD));
  const lost = codeLines(spoken).flatMap((line) => {
    const [code] = line.text.split(" %%");
    return matches({ ...line, text: code! }, WORD);
  }).find(({ text }) => {
    const word = text.toLowerCase();
    const unmarked = [/^[xo]/, /[xo]$/].map((end) =>
      word.replace(end, (mark) => keywords.includes(mark) ? "" : mark)
    );
    return ![word, ...unmarked].some((each) => kept.has(each));
  });
  if (!lost) return [];
  const message = `Mermaid would drop ${quote(lost.text)} without an error. Check this ` +
    "statement's syntax, and that nothing later replaces it.";
  return [{ code: "content-lost", message, at: lost.start }];
}

/** Spaces in place of a text, so that offsets stay as they are. */
function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** The size of every number in a model, at any depth, other than offsets in the source. */
function numbersIn(value: unknown): number[] {
  if (typeof value === "number") return [Math.abs(value)];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => /range$/i.test(key) ? [] : numbersIn(part));
}
