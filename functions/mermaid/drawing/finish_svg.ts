import type { Point } from "../../../lib/diagram/inspection/geometry.ts";
import type { PicturePlan } from "../../../lib/diagram/picture/plan.ts";
import { entityText } from "../../../lib/diagram/source/entities.ts";
import type { EmbeddedFonts } from "../fonts/embed.ts";

/** What is added to Mermaid's SVG to make it a standalone file. */
interface SvgAdditions {
  title: string | undefined;
  background: string;
  fonts: EmbeddedFonts;
  plan: PicturePlan;
}

/** The room that is added on each side of a drawing. */
export const MARGIN = 8;
// The border of an edge's label, with which the label looks like one more node.
const LABEL_BORDER = /(<g class="edgeLabel\b[^>]*><rect\b[^>]*? stroke=")[^"]*/g;
// Text is set in the embedded fonts. Blending would make a Sankey flow black on a dark background.
const UNWANTED_ATTRIBUTE = / font-family="[^"]*"| style="mix-blend-mode:\w+"/g;

// A Gantt task that is too short for a pixel is given no width, and so is not drawn.
const EMPTY_BAR = /(?<start><rect class="task\b[^>]*? width=")0"/g;
// A Sankey diagram's labels, and the flows that Mermaid paints over them.
const LABELS_UNDER_FLOWS = /<g class="node-labels"(.*?<\/g>)(<g class="links".*)(?=<\/svg>)/s;

// For viewers that ignore embedded fonts. resvg draws no text unless one that is named is installed.
const INSTALLED_FONTS = "'Noto Sans',Arial,'Liberation Sans','DejaVu Sans',sans-serif";
const TEXT = /<text\b.*?<\/text>/gs;
const STARTS_RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Hebrew}\p{sc=Arabic}]/u;

/**
 * Adds the title, fonts, background and a margin, and takes out links, images and the borders of
 * edge labels. It also brings into sight what Mermaid would hide: short tasks and Sankey labels.
 * Mermaid escapes every `<` and `>` that is not part of a tag, so tags can be told by
 * those alone.
 */
export function finishSvg(
  svg: string,
  { title, background, fonts, plan: { textColours, textMoves, hiddenTexts } }: SvgAdditions,
): string {
  const rootEnd = svg.indexOf(">") + 1;
  const [left, top, inner, innerHeight] = viewBoxOf(svg);
  const [x, y] = [left - MARGIN, top - MARGIN];
  const [width, height] = [Math.ceil(inner) + 2 * MARGIN, Math.ceil(innerHeight) + 2 * MARGIN];
  const stack = [...fonts.families, INSTALLED_FONTS].join(",");
  const root = svg.slice(0, rootEnd - 1)
    .replace(/ (viewBox|width|height|style|font-family)="[^"]*"/g, "");
  const halo =
    `stroke="${background}" stroke-width="3" stroke-linejoin="round" paint-order="stroke"`;
  const body = svg.slice(rootEnd).replace(LABEL_BORDER, "$1none").replace(EMPTY_BAR, '$<start>1"')
    .replace(LABELS_UNDER_FLOWS, `$2<g class="node-labels" ${halo}$1`).replace(
      /<[^>]*>/g,
      (tag) => /^<\/?(a|image)\b/.test(tag) ? "" : tag.replace(UNWANTED_ATTRIBUTE, ""),
    );
  let index = -1;
  // A hidden text stays as an empty element, so that the others keep their indexes.
  const finishText = (text: string): string =>
    hiddenTexts.includes(++index)
      ? "<text></text>"
      : withMove(withColour(withDirection(text), textColours[index]), textMoves[index]);
  return [
    `${root} viewBox="${x} ${y} ${width} ${height}" width="${width}" height="${height}"`,
    ` font-family="${stack}" text-rendering="geometricPrecision">`,
    title ? `<title>${escapeXml(title)}</title>` : "",
    `<style>${fonts.css}</style>`,
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${background}"/>`,
    body.replace(TEXT, finishText),
    "\n",
  ].join("");
}

/** The canvas of an SVG. */
export function viewBoxOf(svg: string): [left: number, top: number, width: number, height: number] {
  const [left = 0, top = 0, width = 0, height = 0] = /viewBox="([^"]*)"/.exec(svg)![1]!.split(" ")
    .map(Number);
  return [left, top, width, height];
}

/** The texts that an SVG of Mermaid's draws. */
export function drawnTexts(svg: string): string[] {
  return (svg.match(TEXT) ?? []).map((text) =>
    text.replace(/<[^>]*>/g, " ").replace(/&#?\w+;/g, (entity) => entityText(entity) ?? entity)
  );
}

/**
 * Marks Hebrew or Arabic text as right to left, so that its full stop is on the left. Only centred
 * text is marked, since any other would move.
 */
function withDirection(text: string): string {
  const centred = /^<text[^>]* text-anchor="middle"/.test(text);
  if (!centred || !STARTS_RIGHT_TO_LEFT.test(drawnTexts(text)[0]!)) return text;
  return text.replace("<text", '<text direction="rtl"');
}

function withColour(text: string, colour: string | undefined): string {
  if (!colour) return text;
  return text.replace(
    /^<text([^>]*)/,
    (_, rest) => `<text fill="${colour}"${rest.replace(/ fill="[^"]*"/, "")}`,
  );
}

function withMove(text: string, move: Point | undefined): string {
  return move ? text.replace(' transform="', `$&translate(${move.join(",")}) `) : text;
}

/** Writes a text so that XML reads it as text. */
export function escapeXml(text: string): string {
  return text.replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`)
    .replace(/[\ufffe\uffff]/g, "");
}
