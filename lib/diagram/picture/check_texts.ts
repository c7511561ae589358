import { quote } from "../../text/wording.ts";
import type { Defect } from "../../result/verdict.ts";
import {
  areaOf,
  centreOf,
  distance,
  encloses,
  isInside,
  overlappingPairs,
  TOLERANCE,
} from "../inspection/geometry.ts";
import { linesIn, type Picture, type TextLine } from "./picture.ts";

// The least gap between two texts on a row, in ems. Any less is no more than a space. Ticks are all
// digits and dashes, so they need more to be told apart.
const MIN_GAP = { texts: 0.25, ticks: 0.8 };
// Matches characters that are not drawn: word joiners, and soft hyphens inside a line.
const UNSEEN = /[\u2060\u00ad]/g;

/** Checks that each of the texts can be seen somewhere in the picture. */
export function* checkTextsShown(picture: Picture, texts: string[]): Generator<Defect> {
  const shown = lettersOf(linesIn(picture).map(({ text }) => text).join(""));
  for (const text of new Set(texts)) {
    if (shown.includes(lettersOf(text))) continue;
    yield { code: "label-missing", message: `${quote(text)} is not in the picture. Reword it.` };
  }
}

/** Checks that no text sticks out of the box that it is written in. */
export function* checkTextsFramed(picture: Picture): Generator<Defect> {
  for (const { text } of overflowingLines(picture)) {
    yield { code: "label-overflow", message: `${quote(text)} does not fit its box. Shorten it.` };
  }
}

/** Finds the lines whose middle is in a solid, outlined shape of their group, and whose ends are not. */
export function overflowingLines(picture: Picture): TextLine[] {
  const boxes = Map.groupBy(
    picture.parts.flatMap(({ strokes }) => strokes).filter(({ opaque, width, points }) =>
      opaque && width > 0 && distance(points[0]!, points.at(-1)!) <= TOLERANCE
    ),
    ({ group }) => group,
  );
  return linesIn(picture).filter(({ group, order, corners }) => {
    const middle = centreOf(areaOf(corners));
    const around = boxes.get(group)?.filter((box) =>
      box.order < order && isInside(box.points, middle)
    ) ?? [];
    const ends = [[0, 3], [1, 2]].map((pair) => centreOf(areaOf(pair.map((at) => corners[at]!))));
    return around.length > 0 &&
      !around.some(({ points }) => ends.every((end) => encloses(points, end)));
  });
}

/** Checks that no line of text lies on another, or runs on from it. */
export function* checkTextsApart(picture: Picture, { ticks = false } = {}): Generator<Defect> {
  const lines = linesIn(picture).map((line) => ({ ...line, area: areaOf(line.corners) }));
  for (const [a, b] of overlappingPairs(lines)) {
    const message = `${quote(a.text)} lies on ${quote(b.text)}. Shorten one of them.`;
    yield { code: "text-overlap", message };
  }
  for (const row of rowsOf(lines)) {
    const [repeat] = ticks && isTicks(row) ? repeatsIn(row) : [];
    if (repeat) {
      const message = `Two ticks in a row read ${quote(repeat.text)}. Give a longer tickInterval.`;
      yield { code: "text-overlap", message };
    }
    const crowded = crowding(row, ticks && isTicks(row) ? MIN_GAP.ticks : MIN_GAP.texts);
    if (!crowded) continue;
    const [left, right] = crowded.map(({ text }) => quote(text));
    yield { code: "text-overlap", message: `${left} runs into ${right}. Shorten one of them.` };
  }
}

/**
 * Whether the lines are the label and nothing else. White space may go where a line ends.
 *
 *     "a long label"   ←   ["a long", "label"]
 */
export function showsText(lines: readonly TextLine[], label: string): boolean {
  let rest = label.replace(UNSEEN, "").trimStart();
  for (const { text } of lines) {
    let line = text.replace(UNSEEN, "").trim();
    if (!rest.startsWith(line) && label.includes("\u00ad")) line = line.replace(/-$/, "");
    if (!rest.startsWith(line)) return false;
    rest = rest.slice(line.length).trimStart();
  }
  return rest === "";
}

/** The text without what wrapping may add or take away, for finding it among other text. */
function lettersOf(text: string): string {
  return text.replace(UNSEEN, "").replace(/[\s-]/g, "");
}

/**
 * Chooses the ticks to leave out, by index: those that repeat the one before, and then so many that
 * every second, third or later one stands clear.
 */
export function surplusTicks(picture: Picture): number[] {
  return rowsOf(linesIn(picture)).filter(isTicks).flatMap((all) => {
    const repeats = repeatsIn(all);
    const row = all.filter((tick) => !repeats.includes(tick));
    let stride = 1;
    while (crowding(row.filter((_, index) => index % stride === 0), MIN_GAP.ticks)) stride++;
    return [...repeats, ...row.filter((_, index) => index % stride !== 0)]
      .map(({ element }) => element);
  });
}

/** A short chart has ticks at noon too, which a format of dates labels as it does midnight. */
function repeatsIn(ticks: TextLine[]): TextLine[] {
  return ticks.filter(({ text }, at) => text === ticks[at - 1]?.text);
}

/** Sorts the level lines into rows, each from left to right. */
function rowsOf(lines: TextLine[]): TextLine[][] {
  const level = lines.filter(({ corners: [start, end] }) => start![1] === end![1])
    .sort((a, b) => a.corners[0]![0] - b.corners[0]![0]);
  return [...Map.groupBy(level, ({ corners }) => Math.round(corners[3]![1])).values()];
}

/** Mermaid gives an id to every label from the source, and none to a tick. */
function isTicks(row: TextLine[]): boolean {
  return row.every(({ id }) => id === "");
}

/** The first two neighbours in a row that are less than `gap` ems apart. */
function crowding(row: TextLine[], gap: number): [TextLine, TextLine] | undefined {
  const index = row.findIndex(({ corners, size }, at) =>
    at > 0 && corners[0]![0] - row[at - 1]!.corners[1]![0] < gap * size
  );
  return index > 0 ? [row[index - 1]!, row[index]!] : undefined;
}
