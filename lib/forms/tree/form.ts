import { rulerFor } from "../../text/ruler_for.ts";
import type { Form } from "../form.ts";
import { renderResult } from "../result.ts";
import { MAX_ROWS, renderRows } from "../rows/render_rows.ts";
import { rulerForShown } from "../rows/shown.ts";
import { treeLines } from "./draw.ts";
import { allBranches } from "./outline.ts";
import { treeReader } from "./reader.ts";
import { type Tree, treeLimits, treeSchema } from "./schema.ts";

const FILENAME = "tree.txt";

/** Nested labels, or a list of paths, as `tree.txt`. */
const treeForm: Form<Tree> = {
  summary: "A hierarchy, from nested labels or a list of file paths.",
  limits: (scale) => ({ ...treeLimits(scale), rows: MAX_ROWS * scale }),
  schema: treeSchema,
  examples: [
    {
      roots: [{
        label: "checkout",
        children: [
          {
            label: "validate the cart against today's prices and the stock in each warehouse",
            children: [{ label: "在庫を確認する" }, { label: "apply discounts" }],
          },
          { label: "charge the card" },
          { label: "send the receipt 🧾" },
        ],
      }],
    },
    { paths: ["README.md", "src/main.ts", "src/routes/health.ts", "tests/main_test.ts"] },
    {
      roots: [{
        label: "handle(request)",
        children: [
          { label: "authenticate()", note: "now takes API keys too", change: "modified" },
          { label: "rateLimit()", note: "100 calls a minute", change: "added" },
          { label: "route()" },
        ],
      }],
    },
  ],
  display: { text: FILENAME, language: "text" },
  async render({ roots, warnings }, context) {
    const texts = allBranches(roots).map(({ label, note = "" }) => label + note);
    const ruler = rulerForShown(await rulerFor(texts));
    const lines = treeLines(roots, { columns: context.options.terminalColumns, ruler });
    const drawing = { filename: FILENAME, lines, reader: treeReader(roots, ruler) };
    return renderResult("tree", { ...await renderRows(drawing, context), warnings });
  },
};
export default treeForm;
