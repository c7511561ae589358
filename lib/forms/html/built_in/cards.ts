import * as z from "zod";
import { HTML_LIMITS } from "../schema.ts";
import { html, isWebAddress, type Markup } from "../template.ts";
import {
  type BuiltInElement,
  itemsField,
  lineField,
  markdownField,
  type TextWriters,
  toneField,
} from "./fields.ts";
import { grid, heading, paragraph, words } from "./fragments.ts";
import { alsoEscaped, headline, inline, listItem, prose, titled } from "./markdown.ts";

const cardField = z.strictObject({
  title: lineField.min(1),
  badge: lineField.optional().describe("A word or two beside the title."),
  tone: toneField.describe("Colours the badge and the border."),
  text: markdownField.optional(),
  points: z.array(markdownField).max(HTML_LIMITS.items).default([]).describe("A bulleted list."),
  url: z.string().max(HTML_LIMITS.textLength).refine(isWebAddress, "Give an http or https address.")
    .optional().describe("An http or https address that the title links to."),
});

const props = z.strictObject({ title: lineField.optional(), items: itemsField(cardField) });

/** Cards in a grid. */
export const cards: BuiltInElement<z.output<typeof props>> = {
  description: "Cards side by side, for options, components or risks.",
  props,
  examples: [{
    title: "Two ways to retry",
    items: [
      {
        title: "In the client",
        badge: "Recommended",
        tone: "good",
        text: "The caller repeats a failed request, waiting longer each time.",
        points: ["No new service", "Needs idempotency keys"],
      },
      { title: "In a queue", text: "A worker takes the job again.", points: ["Survives a crash"] },
    ],
  }],
  reflow: "fewer-columns",
  render({ title, items }, write) {
    const layout = { className: "sm-cards", most: items.length % 4 === 0 ? 4 : 3 };
    return html`${heading(title)}${grid(items.map((item) => card(item, write)), layout)}`;
  },
  markdown: ({ title, items }) => titled(title, ...items.flatMap(cardBlocks)),
};

function card(
  { title, badge, tone, text, points, url }: z.output<typeof cardField>,
  write: TextWriters,
): Markup {
  const name = url ? html`<a href="${url}">${words(title)}</a>` : words(title);
  const list = points.map((point) => html`<li>${write.text(point, "sm-point")}</li>`);
  return html`<article class="sm-card sm-${tone}">
<header><h3>${name}</h3>${paragraph(badge, "sm-badge")}</header>
${write.text(text)}${list.length > 0 && html`<ul>${list}</ul>`}</article>`;
}

function cardBlocks({ title, badge, text, points, url }: z.output<typeof cardField>): string[] {
  const name = url
    ? `[${alsoEscaped(inline(title), "[]")}](<${new URL(url).href}>)`
    : inline(title);
  const list = points.map((point) => listItem("-", prose(point)));
  return [headline(name, badge), prose(text), list.join("\n")];
}
