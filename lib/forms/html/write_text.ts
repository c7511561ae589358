import { BULLETS, TASK_BOXES } from "../../destinations/lay_out.ts";
import { type Block, isProse, type Prose } from "../../markdown/document/block.ts";
import { type Run, STYLE } from "../../markdown/inline/run.ts";
import { isQuote } from "../../markdown/line.ts";
import { alignmentOf, cellsOf } from "../../markdown/table.ts";
import type { TextWriters } from "./built_in/fields.ts";
import { words } from "./built_in/fragments.ts";
import { html, isWebAddress, type Markup, type TemplateValue } from "./template.ts";

type WriteCode = TextWriters["code"];

const TAGS: [style: number, wrap: (inner: TemplateValue) => Markup][] = [
  [STYLE.code, (inner) => html`<code dir="ltr">${inner}</code>`],
  [STYLE.bold, (inner) => html`<b>${inner}</b>`],
  [STYLE.italic, (inner) => html`<em>${inner}</em>`],
  [STYLE.strike, (inner) => html`<s>${inner}</s>`],
];

/** Writes the blocks of a text as HTML, nested as their quotes and list items are. */
export function writeText(blocks: Block[], writeCode: WriteCode, depth = 0): Markup[] {
  const groups: Block[][] = [];
  for (const block of blocks) {
    const goesOn = block.nesting[depth]?.opens === false && groups.at(-1)?.[0]?.nesting[depth];
    if (goesOn) groups.at(-1)!.push(block);
    else groups.push([block]);
  }
  return groups.map((group) => {
    const first = group[0]!;
    const level = first.nesting[depth];
    if (!level) return writeBlock(first, writeCode);
    const inner = writeText(group, writeCode, depth + 1);
    if (isQuote(level)) return html`<blockquote>${inner}</blockquote>`;
    const task = first.kind === "paragraph" && level === first.nesting.at(-1) && first.task;
    const marker = [
      level.count ? level.marker : !task && BULLETS[level.depth % 2],
      task && TASK_BOXES[task],
    ];
    return html`<div class="sm-item"><span>${marker}</span><div>${inner}</div></div>`;
  });
}

function writeBlock(block: Block, writeCode: WriteCode): Markup {
  switch (block.kind) {
    case "code":
      return writeCode(block.code, block.language);
    case "heading":
      return html`<h4>${writeProse(block)}</h4>`;
    case "rule":
      return html`<hr>`;
    case "table": {
      const alignments = cellsOf(block.delimiter).map(alignmentOf);
      const cell = (prose: Prose, at: number): Markup =>
        html`<td style="text-align:${alignments[at]}">${writeProse(prose)}</td>`;
      return html`<table>${block.rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</table>`;
    }
    default:
      return html`<p>${isProse(block) && writeProse(block)}</p>`;
  }
}

function writeProse({ runs }: Prose): TemplateValue {
  return runs.map(writeRun);
}

function writeRun({ text, styles, kind, href = kind === "url" ? text : "" }: Run): TemplateValue {
  const styled = TAGS.reduce(
    (inner, [style, wrap]) => styles & style ? wrap(inner) : inner,
    words(text),
  );
  return isWebAddress(href) ? html`<a href="${href}">${styled}</a>` : styled;
}
