// The fields that the built-in elements share.
import * as z from "zod";
import { printableLine, printableLines } from "../../../input/printable.ts";
import { quote } from "../../../text/wording.ts";
import type { Chart } from "../../chart.ts";
import type { LibraryElement } from "../library.ts";
import type { Reflow } from "../page_request.ts";
import { HTML_LIMITS } from "../schema.ts";
import type { Markup } from "../template.ts";

/** An element of ours. Each text in its props must be alone in a box, where the checks look for it. */
export interface BuiltInElement<Props = unknown> extends Omit<LibraryElement<Props>, "render"> {
  render(props: Props, write: TextWriters): Markup;
  /** The chart to draw under its HTML. Only its `title` is then looked for in the HTML. */
  chart?(props: Props): Chart;
  /** The repair that lays it out more narrowly. */
  reflow?: Reflow;
  /** Writes the same content for a place that takes no picture. */
  markdown(props: Props): string;
}

/** Write the props that are more than plain text. */
export interface TextWriters {
  /** Writes the Markdown of a `text` prop, if there is any. */
  text(markdown: string | undefined, className?: string): Markup;
  code(code: string, language: string): Markup;
}

/** The keys of props whose values are settings. Every other string and number is shown. */
export const SETTINGS: readonly PropertyKey[] = ["tone", "status", "url"];

/** A short text of one line. */
export const lineField = printableLine(HTML_LIMITS.titleLength);

/** A text that may have several lines. */
export const textField = printableLines(HTML_LIMITS.textLength);

/** A text in Markdown. */
export const markdownField = textField.describe("Markdown, without HTML.");

/** What a colour means. */
export const toneField = z.enum(["neutral", "good", "warning", "bad"]).default("neutral");

/** A list of one item or more. */
export function itemsField<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item).min(1).max(HTML_LIMITS.items);
}

/** Words the refusals of a union whose first option is a text. A text gets that option's own. */
export function textOr(others: string): z.core.$ZodUnionParams {
  return {
    error: ({ input, errors }) =>
      typeof input === "string"
        ? errors[0]![0]!.message
        : `Expected text or ${others}, but got ${quote(input)}.`,
  };
}
