import * as z from "zod";
import { html, type Markup } from "../template.ts";
import {
  type BuiltInElement,
  itemsField,
  lineField,
  markdownField,
  textOr,
  type TextWriters,
  toneField,
} from "./fields.ts";
import { grid, heading, paragraph } from "./fragments.ts";
import { headline, inline, listItem, prose, titled } from "./markdown.ts";

const metricField = z.strictObject({
  label: lineField.min(1),
  value: z.union([lineField.min(1), z.number()], textOr("a number"))
    .describe("Shown large, as it is written."),
  change: lineField.optional().describe('Such as "+12%".'),
  tone: toneField.describe("Colours the change, or else the value."),
  text: markdownField.optional(),
});

const props = z.strictObject({ title: lineField.optional(), items: itemsField(metricField) });

// A longer value is a phrase, not a figure, and is set smaller.
const MAX_FIGURE_LENGTH = 18;

/** Large figures in a grid. */
export const metrics: BuiltInElement<z.output<typeof props>> = {
  description: "Large figures with their changes, for a dashboard or a benchmark.",
  props,
  examples: [{
    title: "This week",
    items: [
      { label: "Requests", value: "1.2M", change: "+8%" },
      { label: "Latency, p99", value: "184 ms", change: "−31%", tone: "good" },
      { label: "Errors", value: "0.42%", change: "+0.1", tone: "bad", text: "Mostly timeouts" },
    ],
  }],
  reflow: "fewer-columns",
  render({ title, items }, write) {
    const layout = { className: "sm-metrics", most: 5 };
    return html`${heading(title)}${grid(items.map((item) => metric(item, write)), layout)}`;
  },
  markdown: ({ title, items }) => titled(title, items.map(metricItem).join("\n")),
};

function metric(
  { label, value, change, tone, text }: z.output<typeof metricField>,
  write: TextWriters,
): Markup {
  const figure = String(value);
  const size = figure.length > MAX_FIGURE_LENGTH ? "sm-value sm-phrase" : "sm-value";
  return html`<article class="sm-metric sm-${tone}">${paragraph(label, "sm-name")}
<header>${paragraph(figure, size)}${paragraph(change, "sm-badge")}</header>
${write.text(text)}</article>`;
}

function metricItem({ label, value, change, text }: z.output<typeof metricField>): string {
  return listItem("-", `${inline(label)}: ${headline(inline(value), change)}`, prose(text));
}
