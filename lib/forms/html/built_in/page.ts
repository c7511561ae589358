import * as z from "zod";
import { rule } from "../../../input/parse_input.ts";
import { FORM_NAMES } from "../../request.ts";
import { HTML_LIMITS } from "../schema.ts";
import { html } from "../template.ts";
import { type BuiltInElement, lineField, markdownField } from "./fields.ts";
import { heading, words } from "./fragments.ts";
import { prose, titled } from "./markdown.ts";

const data = z.record(z.string(), z.unknown());

const sectionField = z.strictObject({
  title: lineField.optional(),
  text: markdownField.optional(),
  element: z.string().optional().describe("Any element but page."),
  props: data.optional().describe("The element's data."),
  form: z.enum(FORM_NAMES).exclude(["html"]).optional().describe("In place of an element."),
  content: data.optional().describe("The form's content."),
}).check(rule((value, report) => {
  for (const [name, given] of [["element", "props"], ["form", "content"]] as const) {
    if ((value[name] === undefined) === (value[given] === undefined)) continue;
    report([value[given] ? name : given], `Missing. Give ${name} and ${given} together.`);
  }
  if (value.element && value.form) report(["form"], "Give an element or a form, not both.");
  if (Object.keys(value).length === 0) report([], "Empty. Give text, an element or a form.");
}));

const props = z.strictObject({
  title: lineField.optional(),
  text: markdownField.optional(),
  sections: z.array(sectionField).min(1).max(HTML_LIMITS.sections),
});

/** The valid props of a page. */
export type PageProps = z.output<typeof props>;

/** The words above a page, or above one of its sections. */
type Introduction = Pick<PageProps, "title" | "text">;

/** The top of a page. Its sections are written apart, each as blocks of its own. */
export const page: BuiltInElement<Introduction> = {
  description: "Sections, one under another. Each has a title, a text, and an element or " +
    "another form, such as a tree, a diff or a diagram.",
  props,
  examples: [{
    title: "Cache the price list",
    text:
      "Checkout reads every price from the database. Keeping them for a minute halves its time.",
    sections: [
      {
        element: "metrics",
        props: {
          items: [
            { label: "Checkout, p99", value: "210 ms", change: "−52%", tone: "good" },
            { label: "Queries a second", value: 340, change: "−88%", tone: "good" },
            { label: "Oldest price", value: "60 s", change: "+60 s", tone: "warning" },
          ],
        },
      },
      {
        title: "How a price is found",
        form: "mermaid-source",
        content: { source: "flowchart LR\n  Checkout --> Cache -->|on a miss| db[(Prices)]" },
      },
      {
        title: "The change",
        form: "diff",
        content: {
          filename: "src/prices.ts",
          before: "export function priceOf(sku) {\n  return db.price(sku);\n}\n",
          after: "export function priceOf(sku) {\n  return cache.get(sku, db.price);\n}\n",
        },
      },
    ],
  }],
  render: ({ title, text }, write) =>
    html`${title && html`<h1>${words(title)}</h1>`}${write.text(text, "sm-lead")}`,
  markdown: ({ title, text }) => titled(title, prose(text)).replace(/^#(?=### )/, ""),
};

/** The top of one section. */
export const sectionTop: Pick<BuiltInElement<Introduction>, "render" | "markdown"> = {
  render: ({ title, text }, write) => html`${heading(title)}${write.text(text, "sm-prose")}`,
  markdown: ({ title, text }) => titled(title, prose(text)),
};
