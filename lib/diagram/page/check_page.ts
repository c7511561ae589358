import type { PageBlock } from "../../forms/html/page_request.ts";
import type { Defect } from "../../result/verdict.ts";
import { figure, quote } from "../../text/wording.ts";
import { contrast } from "../inspection/contrast.ts";
import { describeMissing, missingGlyphs } from "../inspection/glyphs.ts";
import { fewOfEachKind } from "../inspection/few_of_each_kind.ts";
import {
  areaOf,
  cornersOf,
  overlappingPairs,
  type Rectangle,
  TOLERANCE,
} from "../inspection/geometry.ts";
import { checkStandalone } from "./check_standalone.ts";
import { checkTextsShown, checkVisible } from "./check_visible.ts";
import type { BlockDefect, MeasuredPage, PageLayout } from "./layout.ts";

// The least contrast that WCAG allows for text of any size.
const MIN_CONTRAST = 3;

/** Runs every check of a page, and names them. `defects` has a few of each kind, and `blockDefects` all. */
export function checkPage(
  page: MeasuredPage,
  blocks: PageBlock[],
): { checks: string[]; defects: Defect[]; blockDefects: BlockDefect[] } {
  const checks: Record<string, Iterable<BlockDefect>> = {
    "standalone-html": checkStandalone(page),
    "overflow": checkOverflow(page),
    "clipping": checkClipping(page),
    "visibility": checkVisible(page),
    "text-overlap": checkApart(page),
    "contrast": checkContrast(page),
    "glyphs": checkGlyphs(page),
    ...(blocks.some(({ texts }) => texts.length > 0) && { "props": checkTextsShown(page, blocks) }),
  };
  const blockDefects = Object.values(checks).flatMap((found) => [...found]);
  const defects = blockDefects.map(({ block = -1, ...defect }) => (
    blocks[block] ? { path: blocks[block].path, ...defect } : defect
  ));
  return { checks: Object.keys(checks), defects: fewOfEachKind(defects), blockDefects };
}

/** Checks that no text sticks out of its box, and nothing out of the page, to either side. */
function* checkOverflow({ texts, extents, width }: PageLayout): Generator<BlockDefect> {
  const advice = "A shorter text may fit.";
  const remedies = [{ option: "viewportWidth" }, { option: "maxRepairs" }];
  for (const { block, extent } of extents) {
    const beyond = Math.max(-extent.left, extent.right - width);
    if (beyond <= TOLERANCE) continue;
    const message = `It sticks out of the page by ${figure(Math.ceil(beyond))} px. ${advice}`;
    yield { code: "overflow", message, remedies, block };
  }
  for (const { text, lines, frame, block } of texts) {
    const beyond = Math.max(...lines.map((line) => sideways(line, frame)));
    if (beyond <= TOLERANCE) continue;
    const message = `${quote(text)} sticks out of its box by ${figure(Math.ceil(beyond))} px.`;
    yield { code: "overflow", message: `${message} ${advice}`, remedies, block };
  }
}

function* checkClipping({ texts }: PageLayout): Generator<BlockDefect> {
  for (const { text, lines, clip, block } of texts) {
    const isCut = (line: Rectangle): boolean =>
      Math.max(sideways(line, clip), clip.top - line.top, line.bottom - clip.bottom) > TOLERANCE;
    if (!lines.some(isCut)) continue;
    const message = `${quote(text)} is cut off. Shorten it, or give its box more room.`;
    yield { code: "clipped", message, block };
  }
}

function* checkApart({ texts }: PageLayout): Generator<BlockDefect> {
  const lines = texts.flatMap((text) =>
    text.lines.map((line) => ({ ...text, area: areaOf(cornersOf(line)) }))
  );
  // Many texts in one place make millions of pairs, so each line is reported once.
  const reported = new Set<unknown>();
  for (const [a, b] of overlappingPairs(lines)) {
    if (reported.has(a)) continue;
    reported.add(a);
    const message = `${quote(a.text)} lies on ${quote(b.text)}. Shorten one of them.`;
    yield { code: "text-overlap", message, block: a.block };
  }
}

function* checkContrast({ texts }: PageLayout): Generator<BlockDefect> {
  for (const { text, lines, block } of texts) {
    const pairs = lines.flatMap(({ colours }) => colours);
    if (pairs.every((pair) => contrast(...pair) >= MIN_CONTRAST)) continue;
    const message = `${quote(text)} is too near the colour of its background. ` +
      "Change one of the two.";
    yield { code: "text-faint", message, block };
  }
}

/** A script that no font has is one defect, however many texts are written in it. */
function* checkGlyphs({ texts, glyphsOf }: MeasuredPage): Generator<BlockDefect> {
  const lacking = texts.filter(({ lines, generated }) => lines.length > 0 || generated)
    .map((each) => ({ ...each, missing: missingGlyphs(each.text, glyphsOf(each.families)) }))
    .filter(({ missing }) => missing.length > 0);
  for (const { text, block } of lacking.filter(({ families }) => families.length === 0)) {
    const message = `${quote(text)} is set in a font that the page does not hold. ` +
      "Use var(--sans) or var(--mono).";
    yield { code: "glyph-missing", message, block };
  }
  const [first, ...others] = lacking.filter(({ families }) => families.length > 0);
  if (!first) return;
  const missing = [...new Set([first, ...others].flatMap(({ missing }) => missing))];
  const message = `${describeMissing(missing, first.text)} Reword it.`;
  yield { code: "glyph-missing", message, block: first.block };
}

/** How far a rectangle sticks out of another, to the left or the right. */
function sideways(inner: Rectangle, outer: Rectangle): number {
  return Math.max(outer.left - inner.left, inner.right - outer.right);
}
