import { crossings } from "./check_lines.ts";
import { overflowingLines } from "./check_texts.ts";
import type { Picture, TextLine } from "./picture.ts";

// How far a plate reaches past each end of its text, in pixels. It stops short at the bottom, where
// a message's own arrow may be.
const MARGIN = 3;
// A straight line this near to the end of a text could pass for a letter, so it is hidden too.
const CLEARANCE = 2;
const NAMING_ATTRIBUTE = / (class|id|data-(?!id=)\S+)="[^"]*"/g;

/**
 * Puts a plate, a rectangle in the colour of the background, behind each text that a line runs
 * through. The line then stops at the text and goes on after it.
 *
 *         │                     │
 *     vali│ate     →        validate
 *         │                     │
 *
 * A plate hides only what is painted before it. With `lift`, a text that has a line painted over it
 * moves to the end of the document, and so out of its node or group.
 */
export function withPlates(svg: string, picture: Picture, { lift }: { lift: boolean }): string {
  // A plate would only hide the side of a box that is too small for its text.
  const overflowing = new Set(lift ? overflowingLines(picture) : []);
  const crossed = Map.groupBy(
    crossings(picture, CLEARANCE).filter(({ line }) => !overflowing.has(line)),
    ({ line }) => line.element,
  );
  const texts = Map.groupBy(picture.parts.flatMap(({ lines }) => lines), ({ element }) => element);
  const groups: string[] = [];
  let [element, lifted] = [-1, ""];
  const body = svg.replace(
    /<g\b[^>]*(?<!\/)>|<\/g>|<text\b[^>]*(?:\/>|>.*?<\/text>)/gs,
    (markup) => {
      if (markup === "</g>") groups.pop();
      else if (markup.startsWith("<g")) groups.push(markup.replace(NAMING_ATTRIBUTE, ""));
      const found = markup.startsWith("<text") && crossed.get(++element);
      if (!found) return markup;
      const plated = plate(texts.get(element)!, markup) + markup;
      const under = found.some(({ line, strokes }) =>
        strokes.some(({ order }) => order > line.order)
      );
      if (!lift || !under) return plated;
      // In copies of its groups, whose transforms and styles it inherits.
      lifted += groups.join("") + plated + "</g>".repeat(groups.length);
      return "";
    },
  );
  return body.replace(/<\/svg>\s*$/, (end) => lifted + end);
}

function plate(lines: TextLine[], text: string): string {
  const transform = /^[^>]*?( transform="[^"]*")/.exec(text)?.[1] ?? "";
  const boxes = lines.map(({ box }) => box);
  const x = Math.round(Math.min(...boxes.map(({ left }) => left))) - MARGIN;
  const y = Math.round(Math.min(...boxes.map(({ top }) => top))) - 1;
  const width = Math.round(Math.max(...boxes.map(({ right }) => right))) + MARGIN - x;
  const height = Math.floor(Math.max(...boxes.map(({ bottom }) => bottom))) - y;
  const fill = `rgb(${lines[0]!.background.map(Math.round).join(",")})`;
  return `<rect class="plate" x="${x}" y="${y}" width="${width}" height="${height}" ` +
    `fill="${fill}" stroke="none"${transform}/>`;
}
