import * as z from "zod";
import { isRecord } from "../../../input/is_record.ts";
import { rule } from "../../../input/parse_input.ts";
import { counted, quote } from "../../../text/wording.ts";
import { HTML_LIMITS } from "../schema.ts";
import { html, type Markup } from "../template.ts";
import { type BuiltInElement, lineField, textField, textOr, toneField } from "./fields.ts";
import { heading, icon, words } from "./fragments.ts";
import { alsoEscaped, inline, titled } from "./markdown.ts";

const TONES = toneField.unwrap().options.map((tone) => quote(tone)).join(" | ");

const values = [textField, z.number(), z.boolean(), z.null()] as const;

const tonedField = z.strictObject({
  value: z.union(values, textOr("a number, true, false or null")),
  tone: toneField,
});

const cellField = z.union(
  [...values, tonedField],
  textOr(`a number, true, false, null or {"value", "tone": ${TONES}}`),
);

const props = z.strictObject({
  title: lineField.optional(),
  columns: z.array(lineField).min(1).max(HTML_LIMITS.columns).describe("The headings."),
  rows: z.array(z.array(cellField)).max(HTML_LIMITS.rows)
    .describe(
      "A cell for each column. true is a tick, false a cross, null is empty, and a tone colours it.",
    ),
}).check(rule(({ columns, rows }, report) => {
  for (const [index, row] of rows.entries()) {
    if (row.length === columns.length) continue;
    const found = counted(row.length, "cell");
    report(["rows", index], `Has ${found}. Give ${columns.length}, one for each column.`);
  }
}));

type TableCell = z.output<typeof cellField>;
type CellValue = z.output<typeof tonedField>["value"];

// A number with its sign, currency or unit: `-1,204.5`, `$30`, `12%`, `1.4 ms`.
const FIGURE = /^[-+−~<>]?\p{Sc}?\d[\d,.]* ?\S{0,4}$/u;
// A text up to this long stays on one line. A longer one is never squeezed much below it.
const SHORT = { cell: 14, heading: 6 };
const FEW_ROWS = 8;
// A column's rule in Markdown, by its class.
const RULES = { "": "---", "sm-figures": "--:", "sm-marks": ":-:" };
// Markdown has no colour.
const TONE_SIGNS = { neutral: "", good: "🟢 ", warning: "🟡 ", bad: "🔴 " };

/** Rows under headings. */
export const table: BuiltInElement<z.output<typeof props>> = {
  description: "Rows under headings, to compare things. Columns of figures are aligned right.",
  props,
  examples: [{
    title: "Bundle size",
    columns: ["Entry", "Before", "After", "Within budget"],
    rows: [["app.js", "412 kB", "268 kB", true], ["editor.js", "890 kB", {
      value: "905 kB",
      tone: "bad",
    }, false]],
  }],
  reflow: "stack-table",
  render({ title, columns, rows }) {
    const kinds = kindsOf(columns, rows);
    const headings = columns.map((name, at) =>
      html`<th scope="col" class="${kinds[at]}">${boxed(name, SHORT.heading)}</th>`
    );
    // Each cell repeats its heading, which shows once the rows are stacked as cards.
    const cells = (row: TableCell[]): Markup[] =>
      row.map((cell, at) =>
        html`<td class="${kinds[at]} ${
          isRecord(cell) && `sm-toned sm-${cell.tone}`
        }"><div class="sm-label">${words(columns[at]!)}</div>${writeCell(cell)}</td>`
      );
    // A first column of short names is set in bold.
    const isKeyed = columns.length > 1 &&
      rows.every(([first]) => String(valueOf(first!)).length <= 2 * SHORT.cell);
    // Stacked, brief cells stand side by side, each as wide as the longest word, to save height.
    const texts = [...columns, ...rows.flat()].map((cell) => String(valueOf(cell)));
    const isBrief = rows.length > FEW_ROWS && texts.every(({ length }) => length <= 2 * SHORT.cell);
    const lengths = texts.join(" ").split(" ").map(({ length }) => length);
    const longest = lengths.reduce((most, length) => Math.max(most, length), 0);
    const classes = `sm-table ${isKeyed ? "sm-keyed" : ""} ${isBrief ? "sm-brief" : ""}`;
    return html`
      ${heading(title)}<table class="${classes}" style="--word:${longest}ch">
        <thead>
          <tr>${headings}</tr>
        </thead>
        <tbody>${rows.map((row) => html`<tr>${cells(row)}</tr>\n`)}</tbody>
      </table>
    `;
  },
  markdown({ title, columns, rows }) {
    const rule = kindsOf(columns, rows).map((kind) => RULES[kind]);
    const lines = [columns.map(markdownCell), rule, ...rows.map((row) => row.map(markdownCell))];
    return titled(title, lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
  },
};

function valueOf(cell: TableCell): CellValue {
  return isRecord(cell) ? cell.value : cell;
}

function writeCell(cell: TableCell): Markup {
  const value = valueOf(cell);
  return typeof value === "boolean"
    ? html`<div>${value ? icon("yes", "yes") : icon("no", "no")}</div>`
    : boxed(String(value ?? ""), SHORT.cell);
}

function boxed(text: string, short: number): Markup {
  return html`<div class="${text.length > short ? "sm-wordy" : "sm-short"}">${words(text)}</div>`;
}

function markdownCell(cell: TableCell): string {
  const value = valueOf(cell);
  const text = typeof value === "boolean"
    ? (value ? "✓" : "✗")
    : alsoEscaped(inline(value ?? "", "<br>"), "|");
  return isRecord(cell) ? TONE_SIGNS[cell.tone] + text : text;
}

/** The class that aligns each column. */
function kindsOf(columns: string[], rows: TableCell[][]): (keyof typeof RULES)[] {
  return columns.map((_, at) => kindOf(rows.map((row) => valueOf(row[at] ?? null))));
}

function kindOf(column: CellValue[]): keyof typeof RULES {
  const cells = column.filter((cell) => cell !== null && cell !== "");
  if (cells.length === 0) return "";
  if (cells.every((cell) => typeof cell === "boolean")) return "sm-marks";
  return cells.every((cell) => FIGURE.test(String(cell))) ? "sm-figures" : "";
}
