// What Mermaid 13 would draw wrongly in a label, written with Unicode's own characters.
import { entityFor } from "../../forms/mermaid/escape_label.ts";
import { loadMath, mathToText } from "../../math/math_to_text.ts";
import { lowered, raised } from "../../text/scripts.ts";
import type { SourcePiece } from "./edited_source.ts";
import { PRICES } from "./label_escaper.ts";
import { labelText } from "./label_text.ts";
import { change, codeLines, matches } from "./pieces.ts";

// A formula lies within one label, so it holds no quote and no link.
const FORMULA = /\$\$(?:(?!--[->]|->>)[^$"]){1,1000}\$\$[\d$]?/g;
const SCRIPT = /<(sup|sub|s|strike|del)(?:\s[^<>]*)?>((?:(?!<\/?\1\b).){1,200})<\/\1>/gi;
const SYNTAX = /[^\p{L}\p{N}\P{ASCII} +.]/gu;

/** Writes formulas as text, since Mermaid 13 would draw their TeX: `$$x^2$$` → `x²`. */
export async function formulasAsText(source: string): Promise<SourcePiece[]> {
  const formulas = matches(codeLines(source), FORMULA).filter(({ text }) => !PRICES.test(text));
  if (formulas.length > 0) await loadMath();
  return change(formulas, (formula) => {
    // Mermaid 11 needs each backslash doubled in some labels.
    const tex = formula.slice(2, -2).replace(/\\(\\[a-z]{2})/gi, "$1");
    return mathToText(tex, { display: false })?.replace(SYNTAX, entityFor) || formula;
  });
}

/**
 * Rewrites the formatting that carries meaning and that text cannot show.
 *
 *     10<sup>6</sup> → 10⁶      H<sub>2</sub>O → H₂O      <s>v1</s> → ~~v1~~
 */
export function scriptsAsText(source: string): string {
  return source.replace(SCRIPT, (whole, tag: string, inside: string, at: number) => {
    if (!/^su[pb]$/i.test(tag)) return entityFor("~").repeat(2) + inside + entityFor("~").repeat(2);
    const text = labelText(inside);
    const touches = /[^\s"[({|>]/.test(source[at - 1]!) ||
      /\w/.test(source[at + whole.length] ?? "");
    // A script that touches no word is only small print, and keeps its plain letters.
    if (!touches || text.includes("\n")) return inside;
    return (/sup/i.test(tag) ? raised : lowered)(text).replace(SYNTAX, entityFor);
  });
}
