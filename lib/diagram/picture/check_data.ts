import type { Defect } from "../../result/verdict.ts";
import { quote } from "../../text/wording.ts";
import type { Datum, Marks } from "../chart/datum.ts";
import { contrast } from "../inspection/contrast.ts";
import {
  type Area,
  areaOf,
  boundsOverlap,
  isInside,
  overlaps,
  type Point,
} from "../inspection/geometry.ts";
import type { Picture, Stroke } from "./picture.ts";

/** A shape with its outline's hull. */
type Shape = Stroke & { area: Area };

// The least contrast of a mark's fill or outline with the canvas. A pale tint passes.
const MIN_CONTRAST = 1.1;
// The thickness of a shape that is only a sliver.
const MAX_SLIVER = 3;

/** Checks that each datum has a mark that can be seen, of the right size, and its value in writing. */
export function* checkData(
  { background }: Picture,
  { data, marks }: { data: Datum[]; marks: Marks },
): Generator<Defect> {
  // Equal values put their points in one place, and tiny ones their slivers, so neither hides a mark.
  const points = new Set(data.filter(({ isPoint }) => isPoint).map(({ id }) => id));
  const covers = [...marks.shapes.values()].flat()
    .filter(({ opaque, id }) => opaque && !points.has(id)).map(withArea)
    .filter(({ area }) => Math.min(area.right - area.left, area.bottom - area.top) > MAX_SLIVER);
  const lines = [...marks.texts.values()].flat()
    .map(({ text, corners }) => ({ text, area: areaOf(corners) }));
  const isSeen = (mark: Shape): boolean =>
    mark.colours.some((colour) => contrast(colour, background) >= MIN_CONTRAST) &&
    !isCovered(mark, covers);

  for (const { id, name, text, isPoint, fits } of data) {
    if (text && !marks.texts.get(id)?.some((line) => line.text === text)) {
      const message = `The value of ${name} is not shown. Report this chart.`;
      yield { code: "value-missing", message };
    }
    if (!fits) continue;
    // A legend's swatch, or a datum of the same name, may have the same id.
    const shapes = marks.shapes.get(id)?.map(withArea) ?? [];
    const mark = shapes.find(fits) ?? shapes[0];
    if (!mark || !isSeen(mark)) {
      const message = `The mark for ${name} cannot be seen. Check its value and its colour.`;
      yield { code: "mark-missing", message };
    } else if (!fits(mark)) {
      const message = `The mark for ${name} does not match its value. Look for a negative size.`;
      yield { code: "mark-wrong", message };
    } else if (isPoint) {
      const under = lines.find(({ area }) => overlaps(area, mark.area));
      if (!under) continue;
      const message = `The mark for ${name} lies on ${quote(under.text)}. Shorten that label.`;
      yield { code: "text-overlap", message };
    }
  }
}

function withArea(stroke: Stroke): Shape {
  return { ...stroke, area: areaOf(stroke.points) };
}

/** Whether later shapes hide half of a mark: along a line, or else just inside its corners. */
function isCovered({ area, order, filled, points }: Shape, covers: Shape[]): boolean {
  const over = covers.filter((cover) => cover.order > order && boundsOverlap(cover.area, area));
  const mean = (axis: 0 | 1): number =>
    area.corners.reduce((sum, corner) => sum + corner[axis], 0) / area.corners.length;
  const middle: Point = [mean(0), mean(1)];
  const samples = filled
    ? area.corners.map(([x, y]): Point => [0.9 * x + 0.1 * middle[0], 0.9 * y + 0.1 * middle[1]])
    : points;
  const hidden = samples.filter((sample) => over.some(({ points }) => isInside(points, sample)));
  return 2 * hidden.length >= samples.length;
}
