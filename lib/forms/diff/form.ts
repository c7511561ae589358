import { textFile } from "../../result/artifact.ts";
import { quote } from "../../text/wording.ts";
import type { Warning } from "../../result/verdict.ts";
import type { Form } from "../form.ts";
import { renderResult } from "../result.ts";
import { MAX_ROWS, renderRows } from "../rows/render_rows.ts";
import { checkPatch } from "./check_patch.ts";
import { viewDisplay } from "./display.ts";
import { viewReader } from "./reader.ts";
import { diffLimits, diffSchema, type FileVersions } from "./schema.ts";
import { PATCH_NAME, viewLines } from "./view.ts";

const VIEW_NAME = "diff.display.txt";

/** Two versions of a text, as the patch `diff.diff` and the view `diff.display.txt`. */
const diffForm: Form<FileVersions> = {
  summary: "A change between two texts, as a patch that applies and a view that fits.",
  limits: (scale) => ({ ...diffLimits(scale), rows: MAX_ROWS * scale }),
  schema: diffSchema,
  examples: [{
    filename: "src/greet.ts",
    before: 'export function greet(name) {\n\treturn "Hello " + name;\n}\n',
    after: "export function greet(name: string): string {\n" +
      "  return `Hello, ${name}! Your order is packed and on its way.`;\n}\n",
  }],
  display: viewDisplay(VIEW_NAME),
  async render(change, context) {
    // Loaded on first use, to keep the diff library out of the service's start.
    const patch = (await import("./write_patch.ts")).writePatch(change);
    const patchDefect = checkPatch(patch, change);
    const view = await renderRows({
      filename: VIEW_NAME,
      lines: viewLines(patch, change),
      reader: viewReader(patch, change),
    }, context);
    return renderResult("diff", {
      ...view,
      checks: ["patch-applies", ...view.checks],
      defects: patchDefect ? [patchDefect, ...view.defects] : view.defects,
      warnings: filenameWarnings(change.filename),
      files: [textFile(PATCH_NAME, patch, "text/x-diff"), ...view.files],
    });
  },
};
export default diffForm;

function filenameWarnings(filename: string): Warning[] {
  if (!filename.split("/").some((name) => /^(\.{0,2}|\.git)$/i.test(name))) return [];
  return [{
    code: "unusual-filename",
    message: `git apply may refuse the name ${quote(filename)}. Give a plain relative path.`,
    path: "content.filename",
  }];
}
