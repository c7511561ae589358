import * as z from "zod";
import { html, type Markup } from "../template.ts";
import {
  type BuiltInElement,
  itemsField,
  lineField,
  markdownField,
  type TextWriters,
} from "./fields.ts";
import { heading, icon, paragraph, words } from "./fragments.ts";
import { headline, inline, listItem, prose, titled } from "./markdown.ts";

const stepField = z.strictObject({
  title: lineField.min(1),
  text: markdownField.optional(),
  status: z.enum(["todo", "current", "done", "blocked"]).default("todo"),
  badge: lineField.optional().describe("A word or two beside the title, such as a date."),
});

const props = z.strictObject({ title: lineField.optional(), items: itemsField(stepField) });

/** A numbered list with a line down its side. */
export const steps: BuiltInElement<z.output<typeof props>> = {
  description: "Numbered steps, for a plan or a procedure, each with its status.",
  props,
  examples: [{
    title: "Renaming a column",
    items: [
      { title: "Add the new column", status: "done" },
      { title: "Write to both", text: "Copy the old rows in batches.", status: "current" },
      { title: "Drop the old column", text: "Once nothing reads it.", badge: "Next release" },
    ],
  }],
  render: ({ title, items }, write) =>
    html`${heading(title)}<ol class="sm-steps">${
      items.map((item, index) => step(item, { number: index + 1, write }))
    }</ol>`,
  markdown: ({ title, items }) => titled(title, items.map(stepItem).join("\n")),
};

function step(
  { title, text, status, badge }: z.output<typeof stepField>,
  { number, write }: { number: number; write: TextWriters },
): Markup {
  const marks = { done: icon("yes", "done"), blocked: icon("alert", "blocked") };
  const mark = status === "done" || status === "blocked" ? marks[status] : number;
  return html`
    <li class="sm-${status}" aria-current="${status === "current" ? "step" : "false"}">
      <div class="sm-mark">${mark}</div>
      <div><header><h3>${words(title)}</h3>${paragraph(badge, "sm-badge")}</header>${write.text(
        text,
      )}</div>
    </li>
  `;
}

function stepItem(
  { title, text, status, badge }: z.output<typeof stepField>,
  index: number,
): string {
  const top = headline(inline(title), badge, status === "todo" ? "" : status);
  return listItem(`${index + 1}.`, top, prose(text));
}
