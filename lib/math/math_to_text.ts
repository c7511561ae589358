let converter: typeof import("./write_formula.ts") | undefined;

/** Loads the TeX parser, which is too large to load for a text that has no math. */
export async function loadMath(): Promise<void> {
  converter ??= await import("./write_formula.ts");
}

/**
 * Returns a formula as readable Unicode, or undefined if its TeX does not parse. Only a `display`
 * formula can have several lines, which line up in a fixed-width font. Await {@link loadMath} first.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { loadMath, mathToText } from "./math_to_text.ts";
 *
 * await loadMath();
 * assert.equal(mathToText("\\frac{n+1}{n} \\to 1", { display: false }), "(n+1)/n → 1");
 * ```
 */
export function mathToText(tex: string, { display }: { display: boolean }): string | undefined {
  if (!converter) throw new Error("Cannot convert math before loadMath() has finished");
  return converter.writeFormula(tex, display);
}
