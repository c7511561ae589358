import { numberText } from "../../../../lib/diagram/chart/number_text.ts";
import {
  type Area,
  areaOf,
  centreOf,
  cornersOf,
  overlaps,
  type Point,
  type Rectangle,
  segmentsOf,
} from "../../../../lib/diagram/inspection/geometry.ts";
import type { XyChart } from "../../../../lib/forms/chart.ts";
import { element, type Label, type Pen, rounded } from "./pen.ts";

/** The part of a chart that lies between its axes. */
export interface Plot {
  horizontal: boolean;
  slots: number;
  /** The length of a slot, in pixels. */
  slotSize: number;
  /** The value that bars start from. */
  base: number;
  /** Where a value's label may be. */
  bounds: Rectangle;
  /** The place of a value in the middle of a slot. */
  at(slot: number, value: number): Point;
}

/** A bar or a point. */
interface Mark {
  id: string;
  /** Its index among its series' values. */
  index: number;
  value: number;
  area: Area;
  /** The directions in which its label may stand, best first. */
  sides: Point[];
}

// The share of a slot that its bars fill, and the bounds of one bar in pixels.
const BAR = { share: 0.78, thickest: 96, shortest: 2 };
// A line with more points is read for its shape, and has no numbers.
const MAX_NUMBERED_POINTS = 16;
const AROUND: Point[] = [[0, -1], [0, 1], [-1, -1], [1, -1], [1, 1], [-1, 1], [1, 0], [-1, 0]];

/**
 * Draws the bars side by side, and the lines over them. The bars' values are written if there is
 * room for them all, and so are the lines'.
 */
export function drawSeries(
  chart: XyChart,
  { pen, plot, colours }: { pen: Pen; plot: Plot; colours: string[] },
): string {
  const all = chart.series.map((series, index) => (
    { ...series, marks: marksOf(chart, { index, plot }), colour: colours[index]! }
  ));
  const [bars, lines] = [
    all.filter(({ mark }) => mark === "bar"),
    all.filter(({ mark }) => mark === "line"),
  ];
  const taken = all.flatMap(({ marks }) => marks.map(({ area }) => area));
  let svg = bars.flatMap(({ marks, colour }) =>
    marks.filter(({ value }) => value !== 0).map(({ id, area: { left, top, right, bottom } }) =>
      element("rect", {
        "data-id": id,
        x: left,
        y: top,
        width: right - left,
        height: bottom - top,
        fill: colour,
      })
    )
  ).join("");

  const drawn = new Set<string>();
  let points = "";
  for (const { marks, colour } of lines) {
    const centres = marks.map(({ area }) => centreOf(area).map(rounded) as unknown as Point);
    const steps = centres.map((centre, at) =>
      marks[at - 1]?.index === marks[at]!.index - 1 ? `L${centre}` : `M${centre}`
    );
    // A line that runs along an earlier one is dashed, so that both can be seen.
    const stretches = centres.slice(1).map((centre, at) => `${centres[at]} ${centre}`);
    const dashes = stretches.some((each) => drawn.has(each)) ? "6 6" : undefined;
    stretches.forEach((each) => drawn.add(each));
    taken.push(...segmentsOf(centres));
    const paint = { fill: "none", stroke: colour, "stroke-width": 2, "stroke-dasharray": dashes };
    svg += element("path", { d: steps.join(""), ...paint, "stroke-linejoin": "round" });
    points += marks.map(({ id, area }, at) => {
      const [cx, cy] = centres[at]!;
      return element("circle", {
        "data-id": id,
        cx,
        cy,
        r: (area.right - area.left) / 2,
        fill: colour,
      });
    }).join("");
  }

  const write = (labels: [Mark, string][], { always = false } = {}): string => {
    const placed: Area[] = [];
    let texts = "";
    for (const [mark, text] of labels) {
      const label = pen.label(text, { width: always ? 140 : Infinity });
      const places = placesOf(label, mark).filter((place) => isWithin(place, plot.bounds));
      const isClear = (place: Area): boolean =>
        [taken, placed].every((areas) => !areas.some((area) => overlaps(area, place)));
      const place = places.find(isClear) ?? (always ? places[0] : undefined);
      if (!place) return "";
      placed.push(place);
      texts += pen.write(label, { at: centreOf(place), id: mark.id });
    }
    taken.push(...placed);
    return texts;
  };
  const numbered = (series: typeof all): [Mark, string][] =>
    series.flatMap(({ marks }) => marks)
      .map((mark) => [mark, numberText(mark.value, chart.format)]);
  const notes = all.flatMap(({ marks, notes }) =>
    marks.flatMap((mark): [Mark, string][] =>
      notes?.[mark.index] ? [[mark, notes[mark.index]!]] : []
    )
  );
  // Among several lines, it would not be plain which a number belongs to.
  const isPlain = all.length === 1 && notes.length === 0 && plot.slots <= MAX_NUMBERED_POINTS;
  return svg + points + write(notes, { always: true }) + write(numbered(isPlain ? all : bars));
}

function marksOf(
  { series, span }: XyChart,
  { index: own, plot }: { index: number; plot: Plot },
): Mark[] {
  const { mark, values } = series[own]!;
  const bars = series.filter(({ mark }) => mark === "bar");
  // In slots, as is the bar's offset from the middle of its slot.
  const thickness = Math.min(BAR.share / bars.length, BAR.thickest / plot.slotSize);
  const offset = (bars.indexOf(series[own]!) - (bars.length - 1) / 2) * thickness;
  const half = thickness * (bars.length > 1 ? 0.46 : 0.5);
  const radius = Math.min(3.5, Math.max(1.2, plot.slotSize / 5));
  return values.flatMap((value, index) => {
    if (value === null) return [];
    const slot = span && values.length > 1 ? index * (plot.slots - 1) / (values.length - 1) : index;
    const datum = { id: `value:${own}:${index}`, index, value };
    if (mark === "line") {
      const area = boxAround(plot.at(slot, value), [radius, radius]);
      return [{ ...datum, area, sides: AROUND }];
    }
    const [from, to] = [
      plot.at(slot + offset - half, plot.base),
      plot.at(slot + offset + half, value),
    ];
    const along = plot.horizontal ? 0 : 1;
    const way = Math.sign(to[along] - from[along]) || (plot.horizontal ? 1 : -1);
    const end = from[along] + way * Math.max(BAR.shortest, Math.abs(to[along] - from[along]));
    const [x, y] = plot.horizontal ? [end, to[1]] : [to[0], end];
    const area = areaOf([from, [x, from[1]], [x, y], [from[0], y]]);
    return [{ ...datum, area, sides: [plot.horizontal ? [way, 0] : [0, way]] }];
  });
}

/** The places for a label at each side of a mark, with a margin around it: near, then further off. */
function placesOf({ width, height }: Label, { area, sides }: Mark): Area[] {
  const [x, y] = centreOf(area);
  const half: Point = [width / 2 + 3, height / 2];
  return [2, 7, 13].flatMap((gap) =>
    sides.map(([across, down]) =>
      boxAround([
        x + across * (area.right - x + half[0] + gap),
        y + down * (area.bottom - y + half[1] + gap),
      ], half)
    )
  );
}

function boxAround([x, y]: Point, [across, down]: Point): Area {
  return areaOf(
    cornersOf({ left: x - across, top: y - down, right: x + across, bottom: y + down }),
  );
}

function isWithin(inner: Rectangle, outer: Rectangle): boolean {
  return inner.left >= outer.left - 3 && inner.right <= outer.right + 3 && inner.top >= outer.top &&
    inner.bottom <= outer.bottom;
}
