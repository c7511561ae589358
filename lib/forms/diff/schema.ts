import * as z from "zod";
import { fileText, printableLine } from "../../input/printable.ts";
import { figure } from "../../text/wording.ts";

/** The content of the `diff` form. */
export type DiffContent = { filename?: string; before: string | null; after: string | null };

/** Two versions of one file. It does not exist on a side that is null. */
export type FileVersions = Required<DiffContent>;

/** The diff form's limits. `lines` and `length` hold for each side. */
export function diffLimits(scale: number): Record<"lines" | "length" | "filenameLength", number> {
  return { lines: 1000 * scale, length: 100_000 * scale, filenameLength: 1024 };
}

/** The schema of `{filename?, before, after}`. */
export function diffSchema(scale: number): z.ZodType<FileVersions, DiffContent> {
  const limits = diffLimits(scale);
  const side = fileText(limits.length).superRefine((text, context) => {
    const lines = countLines(text);
    if (lines <= limits.lines) return;
    const cause = `Has ${figure(lines)} lines, and the limit is ${figure(limits.lines)}. ` +
      "Send only the region that changed";
    const message = `${cause}, or what git diff prints with the form "patch".`;
    context.addIssue({ code: "custom", message, params: { cause: `${cause}.` } });
  });
  return z.strictObject({
    filename: printableLine(limits.filenameLength).min(1).default("file.txt")
      .describe("Only a label: no file is touched."),
    before: side.nullable().describe(
      "The old text or an excerpt of it, or null if the file is added.",
    ),
    after: side.nullable().describe(
      "The new text or the same excerpt, or null if the file is deleted.",
    ),
  }).refine(({ before, after }) => before !== null || after !== null, {
    error: "Both before and after are null. Give the text of at least one.",
  });
}

/** The number of lines, counting a last one that has no line break. */
export function countLines(text: string): number {
  let lines = 0;
  for (let at = 0; at < text.length; at = text.indexOf("\n", at) + 1 || text.length) lines++;
  return lines;
}
