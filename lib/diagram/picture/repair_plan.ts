import { counted } from "../../text/wording.ts";
import type { Attempt, PlanRepair } from "../../result/repair_loop.ts";
import type { DefectCode, RepairAction } from "../../result/codes.ts";
import type { Repair } from "../../result/verdict.ts";
import type { Diagram } from "../source/diagram.ts";
import { describeTurn } from "../source/turns.ts";
import { DIAGRAM_TYPES } from "../types/types.ts";
import { obstructedTitles } from "./check_clearance.ts";
import { readableColours } from "./check_contrast.ts";
import type { ExpectedPicture } from "./check_picture.ts";
import { surplusTicks } from "./check_texts.ts";
import type { Picture } from "./picture.ts";
import { MAX_LEAF_ROWS, MIN_SPACING, type PicturePlan } from "./plan.ts";
import { clearPlaces } from "./point_labels.ts";

type PictureRepair = (
  plan: PicturePlan,
  drawn: { picture: Picture; diagram: Diagram },
) => PlanRepair<PicturePlan> | undefined;

// The most that all the repairs together shrink a canvas: along one side, and along both at once.
const MAX_SHRINKING = { oneSide: 4, bothSides: 2.5 };
// No repair parts more lines of text than this, and checking each attempt would take seconds.
const MAX_LINES_TO_PART = 1000;

const turn: PictureRepair = (plan, { diagram }) => {
  const [turn, ...turns] = plan.turns;
  return turn &&
    { action: "turn", detail: describeTurn(diagram, turn), plan: { ...plan, turn, turns } };
};

const stagger: PictureRepair = (plan, { diagram }) => {
  if (!("graph" in diagram) || plan.leafRows > 1) return undefined;
  const detail = "Spread the ends of wide branches over several rows.";
  return { action: "stagger-leaves", detail, plan: { ...plan, leafRows: MAX_LEAF_ROWS } };
};

const thin: PictureRepair = (plan, { picture, diagram }) => {
  const surplus = DIAGRAM_TYPES[diagram.type].hasTicks ? surplusTicks(picture) : [];
  if (surplus.length === 0) return undefined;
  const ticks = counted(surplus.length, "tick");
  const detail = `Left out the labels of ${ticks}, which ran together or repeated.`;
  const hiddenTexts = [...plan.hiddenTexts, ...surplus];
  return { action: "thin-labels", detail, plan: { ...plan, hiddenTexts } };
};

const moveLabels: PictureRepair = (plan, { picture, diagram }) => {
  if (!DIAGRAM_TYPES[diagram.type].labelsPoints) return undefined;
  const moves = Object.entries(clearPlaces(picture));
  if (moves.length === 0) return undefined;
  const textMoves = { ...plan.textMoves };
  for (const [index, [x, y]] of moves) {
    const [earlierX, earlierY] = textMoves[Number(index)] ?? [0, 0];
    textMoves[Number(index)] = [earlierX + x, earlierY + y];
  }
  const detail = `Moved ${counted(moves.length, "label")} clear of the points and other labels.`;
  return { action: "move-labels", detail, plan: { ...plan, textMoves } };
};

const recolour: PictureRepair = (plan, { picture }) => ({
  action: "recolour-text",
  detail: "Made text black or white where its own colour could not be read.",
  plan: { ...plan, textColours: { ...plan.textColours, ...readableColours(picture) } },
});

const moveTitles: PictureRepair = (plan, { picture }) => {
  const ids = obstructedTitles(picture).filter((id) => !plan.titlesAside.includes(id));
  if (ids.length === 0) return undefined;
  const detail = `Widened ${counted(ids.length, "subgraph")}, to keep edges off the title.`;
  const titlesAside = [...plan.titlesAside, ...ids];
  return { action: "move-titles", detail, plan: { ...plan, titlesAside } };
};

/** Makes a repair that multiplies one length of the plan, as far as a bound. */
function scale(
  key: "spacing" | "pitch" | "wrapWidth" | "textRoom",
  { by, bound, action, what }: { by: number; bound: number; action: RepairAction; what: string },
): PictureRepair {
  return (plan) => {
    const length = Math.round((by > 1 ? Math.min : Math.max)(plan[key] * by, bound));
    if (length === plan[key]) return undefined;
    const unit = key === "textRoom" ? "%" : " px";
    const detail = `Changed ${what} from ${plan[key]} to ${length}${unit}.`;
    return { action, detail, plan: { ...plan, [key]: length } };
  };
}

const SPACING = { action: "respace", what: "the spacing" } as const;
const WRAPPING = { action: "rewrap", what: "the width of labels" } as const;
const SIZE = { action: "enlarge-nodes" } as const;
const spread = scale("spacing", { by: 1.6, bound: 180, ...SPACING });
const tighten = scale("spacing", { by: 0.45, bound: MIN_SPACING, ...SPACING });
const narrow = scale("wrapWidth", { by: 0.6, bound: 60, ...WRAPPING });
const widen = scale("wrapWidth", { by: 2, bound: 720, ...WRAPPING });
const enlarge = scale("pitch", { by: 1.5, bound: 60, ...SIZE, what: "the room for each edge" });
const pad = scale("textRoom", { by: 1.25, bound: 200, ...SIZE, what: "the room for text" });

/**
 * The repairs to try for each defect, likeliest first. Of several defects, the one that is listed
 * first here is repaired first.
 */
const REPAIRS: Partial<Record<DefectCode, PictureRepair[]>> = {
  "canvas-too-wide": [turn, narrow, tighten, stagger],
  "canvas-too-tall": [turn, widen, tighten],
  "arrowheads-crowded": [enlarge, spread, turn],
  "arrowhead-covered": [spread, enlarge, turn],
  "title-obstructed": [moveTitles, spread, turn],
  "path-obstructed": [spread, turn, enlarge, narrow],
  "overlap": [spread, narrow, turn],
  "text-overlap": [thin, moveLabels, spread, pad, narrow],
  "subgraph-breach": [spread, narrow],
  "edge-detached": [enlarge, turn],
  "label-adrift": [spread, turn],
  "label-overflow": [pad, narrow],
  "clipped": [pad, narrow],
  "text-crossed": [spread, narrow, turn],
  "text-faint": [recolour],
};

/**
 * Chooses the next repair: of those for the first listed defect, the one tried least so far. Gives
 * none if any defect has no repair, or if no repair could make the picture fit.
 */
export function repairPlan(
  { plan, output: picture, defects, repairs }: Attempt<PicturePlan, Picture>,
  expected: ExpectedPicture,
): PlanRepair<PicturePlan> | undefined {
  const codes = new Set(defects.map(({ code }) => code));
  if (![...codes].every((code) => code in REPAIRS)) return undefined;
  if (isHopeless(picture, { ...expected, plan })) return undefined;
  const lines = picture.parts.flatMap(({ lines }) => lines).length;
  if (codes.has("text-overlap") && lines > MAX_LINES_TO_PART) return undefined;
  const drawn = { picture, diagram: expected.diagram };
  // Only less spacing shrinks both ways. Every other repair trades width for height.
  if (codes.has("canvas-too-wide") && codes.has("canvas-too-tall")) return tighten(plan, drawn);
  const leading = (Object.keys(REPAIRS) as DefectCode[]).find((code) => codes.has(code))!;
  // Labels are moved only when that helps, so it is always worth another try.
  const tries = ({ action }: Repair): number =>
    action === "move-labels" ? 0 : repairs.filter((r) => r.action === action).length;
  return REPAIRS[leading]!.flatMap((repair) => repair(plan, drawn) ?? [])
    .toSorted((a, b) => tries(a) - tries(b))[0];
}

/** Whether a canvas is so far out of bounds that drawing it again would only waste time. */
function isHopeless(
  { canvas, parts }: Picture,
  { maxWidth, maxHeight, plan }: ExpectedPicture & { plan: PicturePlan },
): boolean {
  // A line that has not been wrapped yet, such as a message, may be of any length.
  const unwrapped = parts.some(({ lines }) =>
    lines.some(({ box }) => box.right - box.left > 4 * plan.wrapWidth)
  );
  const wide = unwrapped ? 0 : (canvas.right - canvas.left) / maxWidth;
  const tall = (canvas.bottom - canvas.top) / maxHeight;
  if (Math.min(wide, tall) > MAX_SHRINKING.bothSides) return true;
  return plan.turns.length === 0 && Math.max(wide, tall) > MAX_SHRINKING.oneSide;
}
