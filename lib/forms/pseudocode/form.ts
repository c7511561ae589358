import { quote } from "../../text/wording.ts";
import type { Warning } from "../../result/verdict.ts";
import type { Form } from "../form.ts";
import { renderResult } from "../result.ts";
import { MAX_ROWS, renderRows } from "../rows/render_rows.ts";
import type { LogicalLine } from "../rows/sheet.ts";
import { pseudocodeLines } from "./draw.ts";
import { pseudocodeReader } from "./reader.ts";
import { type PseudocodeContent, pseudocodeLimits, pseudocodeSchema } from "./schema.ts";

const FILENAME = "pseudocode.txt";

/** Steps, branches and loops, as `pseudocode.txt`. */
const pseudocodeForm: Form<PseudocodeContent> = {
  summary: "An algorithm, from steps, branches and loops.",
  limits: (scale) => ({ ...pseudocodeLimits(scale), rows: MAX_ROWS * scale }),
  schema: pseudocodeSchema,
  examples: [{
    statements: [
      { kind: "step", text: "split the answer into parts" },
      {
        kind: "while",
        condition: "a part is waiting",
        body: [{
          kind: "if",
          condition: "the chat has asked us to slow down",
          then: [{ kind: "step", text: "wait as long as it says, and keep the part at the front" }],
          else: [{ kind: "step", text: "send the part" }],
        }],
      },
    ],
  }, {
    statements: [{
      kind: "for",
      each: "part of the answer",
      body: [{
        kind: "try",
        body: [{ kind: "step", text: "send the part" }],
        catch: [{
          kind: "if",
          condition: "the chat is busy",
          then: [{ kind: "step", text: "wait, and send it again" }],
          elseIf: [{ condition: "it is too long", then: [{ kind: "step", text: "cut it" }] }],
        }],
      }],
    }],
  }],
  display: { text: FILENAME, language: "text" },
  async render({ statements }, context) {
    const lines = pseudocodeLines(statements);
    const drawing = { filename: FILENAME, lines, reader: pseudocodeReader(statements) };
    const warnings = lines.filter(looksLikeStructure).map(({ text, path }): Warning => ({
      code: "looks-like-structure",
      message: `A reader may take the step ${quote(text)} for structure. Reword it, or nest it.`,
      path,
    }));
    return renderResult("pseudocode", { ...await renderRows(drawing, context), warnings });
  },
};
export default pseudocodeForm;

function looksLikeStructure({ prefix, indent, text }: LogicalLine): boolean {
  return prefix === indent &&
    /^(?:[ ↪]|(?:else|catch|finally|end (?:if|while|for|try)) *$)/.test(text);
}
