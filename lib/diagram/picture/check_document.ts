import { figure, quote } from "../../text/wording.ts";
import type { Defect } from "../../result/verdict.ts";
import { MAX_CANVAS_SIDE } from "../../forms/limits.ts";
import type { RenderOptions } from "../../forms/request.ts";
import { sizeOf, TOLERANCE } from "../inspection/geometry.ts";
import type { MeasuredPicture, Picture } from "./picture.ts";
import { describeMissing, missingGlyphs } from "../inspection/glyphs.ts";
import { INERT_SVG } from "../inspection/inert_svg.ts";

const ACTIVE_ATTRIBUTE = /^on|href$|^src$/i;
const OWN_REFERENCE = /^url\(["']?(#|data:font\/)/;

/**
 * Checks that the SVG is well-formed XML that runs nothing and refers to nothing outside itself.
 */
export function* checkStandalone(picture: Picture): Generator<Defect> {
  if (picture.malformed) {
    const message = `The SVG is not valid XML (${quote(picture.malformed)}). Report this diagram.`;
    yield { code: "svg-invalid", message };
    return;
  }
  const foreign = [
    ...picture.elements.filter((name) => !INERT_SVG.has(name)).map((name) => `<${name}>`),
    ...picture.attributes.filter((name) => ACTIVE_ATTRIBUTE.test(name)),
    ...picture.references.filter((reference) => !OWN_REFERENCE.test(reference)),
  ];
  for (const each of foreign) {
    const message = `The SVG holds ${quote(each)}, which could run or load something. Remove it.`;
    yield { code: "svg-unsafe", message };
  }
}

/**
 * Checks that the embedded fonts have every character. It reads the fonts' tables, since a missing
 * glyph takes up room like any other and so cannot be measured.
 */
export function* checkGlyphs({ parts, glyphs }: MeasuredPicture): Generator<Defect> {
  const texts = parts.flatMap(({ lines }) => lines).map(({ text }) => text);
  const first = texts.find((text) => missingGlyphs(text, glyphs).length > 0);
  if (first === undefined) return;
  const missing = describeMissing([...new Set(missingGlyphs(texts.join(" "), glyphs))], first);
  yield {
    code: "glyph-missing",
    message: `${missing} Reword it.`,
    remedies: [{ option: "formats", value: ["txt"] }],
  };
}

/** Checks that the canvas is within the bounds, and that everything is within the canvas. */
export function* checkCanvas(
  { canvas, extent }: Picture,
  { maxWidth, maxHeight }: Pick<RenderOptions, "maxWidth" | "maxHeight">,
): Generator<Defect> {
  const { width, height } = sizeOf(canvas);
  const tooLarge = (option: string, size: number, side: string): Omit<Defect, "code"> => {
    const message = `The picture is too ${side}, at ${figure(size)} px.`;
    return size <= MAX_CANVAS_SIDE
      ? { message: `${message} A smaller diagram may fit.`, remedies: [{ option, value: size }] }
      : { message: `${message} Shorten its labels, or split it.` };
  };
  if (width > maxWidth) yield { code: "canvas-too-wide", ...tooLarge("maxWidth", width, "wide") };
  if (height > maxHeight) {
    yield { code: "canvas-too-tall", ...tooLarge("maxHeight", height, "tall") };
  }
  const beyond = Math.max(
    canvas.left - extent.left,
    canvas.top - extent.top,
    extent.right - canvas.right,
    extent.bottom - canvas.bottom,
  );
  if (beyond > TOLERANCE) {
    const message = `The canvas cuts off ${Math.ceil(beyond)} px. Shorten the outermost labels.`;
    yield { code: "clipped", message };
  }
}
