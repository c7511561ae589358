import { type Block, excused } from "../../markdown/document/block.ts";
import { showMath } from "../../math/show_math.ts";
import type { Report } from "../../result/verdict.ts";
import { quote } from "../../text/wording.ts";
import type { Route } from "../target.ts";

/**
 * Returns a block with its formulas as its destination shows them: as TeX where that is typeset, and
 * otherwise as Unicode. TeX that does not parse becomes code. Await `loadMath` first.
 */
export function withMathShown(block: Block, { destination: { math } }: Route): Block {
  const { shown, someParsed, unparsed: [wrong] } = showMath(block, { keepsTex: !!math });
  const detail = math
    ? "Wrote math in the destination's own delimiters."
    : "Wrote math as Unicode text.";
  const repairs: Report["repairs"] = someParsed ? [{ action: "convert-math", detail }] : [];
  const warnings: Report["warnings"] = wrong === undefined ? [] : [{
    code: "math-as-code",
    message: `The formula ${quote(wrong)} does not parse, and is shown as code.`,
  }];
  if (block.kind !== "code") {
    if (math && wrong === undefined) return block;
    return {
      ...shown,
      report: { warnings, repairs: [...block.report?.repairs ?? [], ...repairs] },
    };
  }

  const report = { warnings, repairs };
  if (!someParsed) return { ...shown, report };
  if (!math?.fence) return { ...math ? shown : excused(shown), report };
  if (math.fence === "math" && block.typed) return { ...block, language: "math", keepWhole: true };
  return { ...block, language: math.fence, typed: undefined, keepWhole: true, report };
}
