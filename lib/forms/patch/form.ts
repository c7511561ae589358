import { rulerFor } from "../../text/ruler_for.ts";
import { viewDisplay } from "../diff/display.ts";
import type { Form } from "../form.ts";
import { renderResult } from "../result.ts";
import { renderRows } from "../rows/render_rows.ts";
import { treeLines } from "../tree/draw.ts";
import { treeReader } from "../tree/reader.ts";
import { filesOf } from "./patch.ts";
import { patchReader } from "./reader.ts";
import { type ParsedPatch, patchLimits, patchSchema } from "./schema.ts";
import { fileTree } from "./summary.ts";
import { patchLines } from "./view.ts";

const VIEW_NAME = "patch.display.txt";

/** A patch of any number of files, as the view `patch.display.txt`. */
const patchForm: Form<ParsedPatch> = {
  summary: "What git diff or diff -u prints, as a tree of the changed files and a view that fits.",
  limits: patchLimits,
  schema: patchSchema,
  examples: [{
    patch: `diff --git a/src/greet.ts b/src/greet.ts
--- a/src/greet.ts
+++ b/src/greet.ts
@@ -1,3 +1,3 @@
 export function greet(name: string): string {
-  return "Hello " + name;
+  return "Hello, " + name + "! Your order is packed and on its way.";
 }
diff --git a/src/hello.ts b/src/welcome.ts
similarity index 100%
rename from src/hello.ts
rename to src/welcome.ts
diff --git a/logo.png b/logo.png
new file mode 100644
Binary files /dev/null and b/logo.png differ
`,
  }],
  display: viewDisplay(VIEW_NAME),
  async render(parsed, context) {
    const columns = context.options.terminalColumns;
    const files = filesOf(parsed.entries);
    const roots = fileTree(files, columns);
    const ruler = await rulerFor(files.map(({ path }) => path));
    const view = await renderRows({
      filename: VIEW_NAME,
      lines: patchLines(parsed.entries, treeLines(roots, { columns, ruler })),
      reader: patchReader(parsed, treeReader(roots, ruler)),
      maxRows: patchLimits(context.host.limitScale ?? 1).rows,
    }, context);
    return renderResult("patch", { ...view, warnings: parsed.warnings });
  },
};
export default patchForm;
