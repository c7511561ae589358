import { type Block, hasRun, mapRuns, newBlock, positionOf } from "../markdown/document/block.ts";
import { isMath, plainRun, type Run, STYLE } from "../markdown/inline/run.ts";
import { mathToText } from "./math_to_text.ts";

/** Whether a block is a formula, or has one in its prose. */
export function hasMath(block: Block): boolean {
  return block.kind === "code"
    ? /^math$/i.test(block.language) && !block.unfinished && block.continues === undefined
    : hasRun(block, isMath);
}

/**
 * Writes the formulas of a block that {@link hasMath} as Unicode, unless it `keepsTex`. Those that do
 * not parse become code, and `unparsed` has their TeX. Await `loadMath` first.
 */
export function showMath(
  block: Block,
  { keepsTex = false } = {},
): { shown: Block; someParsed: boolean; unparsed: string[] } {
  const unparsed: string[] = [];
  let someParsed = false;
  const convert = (tex: string, display: boolean): string | undefined => {
    const text = mathToText(tex, { display });
    if (text === undefined) unparsed.push(tex);
    else someParsed = true;
    return text;
  };
  const showRun = (run: Run): Run => {
    if (!isMath(run)) return run;
    const text = convert(run.text, false);
    if (text !== undefined) return keepsTex ? run : { ...run, kind: undefined, text };
    const code = run.text.replace(/\s+/g, " ");
    return { ...run, kind: undefined, text: code, styles: run.styles | STYLE.code };
  };
  const showBlock = (): Block => {
    if (block.kind !== "code") return mapRuns(block, (runs) => runs.map(showRun));
    const { origins, code: tex } = block;
    const text = convert(tex, true);
    if (text === undefined) return { ...block, language: "latex", typed: undefined };
    const place = { ...positionOf(block), origins, keepWhole: true };
    // Rows line up only in a fixed-width font.
    if (!keepsTex && text.includes("\n")) {
      return newBlock({ ...place, kind: "code", language: "", code: text });
    }
    const run: Run = keepsTex ? { ...plainRun(tex), kind: "display-math" } : plainRun(text);
    return newBlock({ ...place, kind: "paragraph", runs: [run] });
  };
  return { shown: showBlock(), someParsed, unparsed };
}
