import { z } from "zod";
import { printableLine } from "../../input/printable.ts";
import { findExcess } from "../nesting.ts";

/** A step, a branch or a loop. */
export type Statement =
  | { kind: "step"; text: string }
  | { kind: "if"; condition: string; then: Statement[]; else?: Statement[] }
  | { kind: "while"; condition: string; body: Statement[] };

/** Depth does not scale: it is bounded by the width of a row. */
export function pseudocodeLimits(
  scale: number,
): Record<"statements" | "levels" | "textLength", number> {
  return { statements: 200 * scale, levels: 12, textLength: 2048 * scale };
}

/** `{statements}` */
export function pseudocodeSchema(scale: number): z.ZodType<{ statements: Statement[] }> {
  const limits = pseudocodeLimits(scale);
  const text = printableLine(limits.textLength).min(1).describe("One line of text.");
  const block = z.array(z.lazy(() => statement));
  const statement: z.ZodType<Statement> = z.discriminatedUnion("kind", [
    z.strictObject({ kind: z.literal("step"), text }),
    z.strictObject({ kind: z.literal("if"), condition: text, then: block, else: block.optional() }),
    z.strictObject({ kind: z.literal("while"), condition: text, body: block }),
  ]).meta({ title: "Statement" });
  const statements = block.min(1).superRefine((statements, context) => {
    const excess = findExcess(statements, {
      noun: "statement",
      maxItems: limits.statements,
      maxLevels: limits.levels,
      listsOf: blocksOf,
    });
    if (excess) context.addIssue({ code: "custom", ...excess, path: [...excess.path] });
  });
  return z.strictObject({ statements });
}

function blocksOf(statement: Statement): Record<string, Statement[] | undefined> {
  if (statement.kind === "step") return {};
  if (statement.kind === "while") return { body: statement.body };
  return { then: statement.then, else: statement.else };
}
