// Charts take punctuation in a label only if it is quoted.
import { change, groups, insertion, statementLines } from "../../source/pieces.ts";
import type { SourcePiece } from "../../source/edited_source.ts";
import type { SourceRepairs } from "../diagram_type.ts";
import { quotedIf, rewriteLabels } from "./line_labels.ts";

const TITLE = /^title\s/di;
// An item of a list that has commas between, without the spaces around it.
const LIST_ITEM = /"[^"]*"|[^\s,"](?:[^,"]*[^\s,"])?/g;

const quoteXyText = quotedIf(/[^\w .&+=*#-]/);

/** The repairs of a pie chart's source: `Cats: 30%` → `"Cats": 30`, and `1,200` → `1200`. */
export const pieRepairs: SourceRepairs = {
  correctSyntax: [
    rewriteLabels([TITLE, /: *[\d.]+( ?%)$/d], () => ""),
    rewriteLabels(
      [TITLE, /: *([1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$/d],
      (value) => value.replaceAll(",", ""),
    ),
  ],
  escapeLabels: rewriteLabels([TITLE, /^(.*\S) *: *[\d.]+$/d], quotedIf(/^[^']/)),
};

/** The repairs of a quadrant chart's source: `API (v2): [0.5, 1.0]` → `"API (v2)": [0.5, 1]`. */
export const quadrantRepairs: SourceRepairs = {
  correctSyntax: [
    rewriteLabels([TITLE, /: *\[ *(?:1(\.0+)|[\d.]+) *, *(?:1(\.0+)|[\d.]+) *\]/d], () => ""),
  ],
  escapeLabels: rewriteLabels([
    /^(?:title|classDef)\s/di,
    /^[xy]-axis +(.*?)(?: *--+> *(.*))?$/di,
    /^quadrant-\d +(.*)/di,
    /^(.*?)(?::::\w+)? *: *\[ *\d/d,
  ], quotedIf(/[()[\]{}<>:@|~^]/)),
};

const quoteXyTitles = rewriteLabels(
  [/^title +(.*)/di, /^[xy]-axis +([^[]*?) *(?:\[.*|[-+.\d]{1,40} *-->.*)?$/di],
  quoteXyText,
);

const quoteCategories = rewriteLabels(
  [/^x-axis\b(?:"[^"]*"|[^["])*\[(.*)\]$/di],
  (list) => list.replace(LIST_ITEM, quoteXyText),
);

/** The repairs of an XY chart's source: `y-axis Cost ($) 0 --> 9` → `y-axis "Cost ($)" 0 --> 9`. */
export const xyChartRepairs: SourceRepairs = {
  correctSyntax: [percentSigns],
  escapeLabels: (source) => [...quoteXyTitles(source), ...quoteCategories(source)],
};

/** Moves the percent sign from the values, if every one has it, to the title of their axis. */
function percentSigns(source: string): SourcePiece[] {
  const lines = statementLines(source);
  const lists = groups(lines, /^(?:bar|line)\b(?:"[^"]*"|[^["])*\[(.*)\]$/di);
  const values = lists.flatMap(({ text }) => text.split(","));
  if (values.length === 0 || !values.every((value) => /\d ?% *$/.test(value))) return [];
  const edits = change(lists, (list) => list.replace(/ ?%/g, ""));
  const axis = lines.find(({ text }) => /^y-axis\b/i.test(text));
  if (!axis) return [...edits, insertion(lines.at(-1)!.end, '\ny-axis "%"')];
  const [, title = "", range = ""] =
    /^y-axis *"?(.*?)"? *([-+.\d]{1,20}%? *-->.*)?$/i.exec(axis.text) ??
      [];
  const named = title.includes("%") ? title : title ? `${title} (%)` : "%";
  return [...edits, ...change(axis, `y-axis "${named}" ${range.replaceAll("%", "")}`.trim())];
}
