import { textFile, type Unsealed } from "../../result/artifact.ts";
import { type Attempt, repairLoop } from "../../result/repair_loop.ts";
import type { Defect, Repair, Report } from "../../result/verdict.ts";
import type { RenderOptions } from "../../forms/request.ts";
import { type Diagram, titleOf } from "../source/diagram.ts";
import { describeTurn, turnedSource, turnsOf, withTurnAdvice } from "../source/turns.ts";
import { DIAGRAM_TYPES } from "../types/types.ts";
import type { Browser, Picture } from "./picture.ts";
import { canvasSize, screenshot } from "./screenshot.ts";
import type { CanvasSize } from "../inspection/geometry.ts";
import { checkPicture } from "./check_picture.ts";
import { previewPlan, smallTextWarnings } from "./fit_preview.ts";
import type { DrawSvg, PictureDiagram } from "./layout_request.ts";
import { FIRST_PLAN, type PicturePlan } from "./plan.ts";
import { withPlates } from "./plates.ts";
import { repairPlan } from "./repair_plan.ts";
import { figure } from "../../text/wording.ts";

/** The verdict on a picture, its files, and the source that it was drawn from. */
interface PictureReport extends Report {
  source: string;
  files: Unsealed[];
}

/** A request's options, and the tools that draw and measure. */
interface PictureTools {
  options: Omit<RenderOptions, "terminalColumns">;
  drawSvg: DrawSvg;
  browser: Browser;
}

/** What each step of drawing one diagram needs. */
interface PictureContext extends Omit<PictureTools, "drawSvg"> {
  diagram: PictureDiagram;
  /** Lays the diagram out, once for each plan. */
  layOut(plan: PicturePlan): ReturnType<DrawSvg>;
}

interface PictureAttempt {
  /** Absent if Mermaid refused. The picture is Mermaid's own, before any plates. */
  shown?: { svg: string; picture: Picture };
  checks: string[];
  defects: Defect[];
}

// Measuring and checking take about a fifth of a millisecond for each element of an SVG. These bound
// the elements of one drawing, and of all those that its repairs make.
const MAX_ELEMENTS = 8000;
const MAX_ELEMENTS_IN_ALL = 16_000;

/** Draws a diagram, has a browser measure the SVG, and repairs the layout within the budget. */
export async function drawPicture(
  diagram: PictureDiagram,
  { options, drawSvg, browser }: PictureTools,
): Promise<PictureReport> {
  const { formats, theme, chat: fitPreview, turn } = options;
  const message = "model" in diagram &&
    DIAGRAM_TYPES[diagram.type].tooSlowAsPicture?.(diagram.model);
  if (message) {
    const remedies = [{ option: "formats", value: ["txt"] }];
    const defects: Defect[] = [{ code: "diagram-too-large", message, remedies }];
    return { source: diagram.source, files: [], defects };
  }
  const request = { ...diagram, title: titleOf(diagram), theme, maxWidth: options.maxWidth };
  const layouts = new Map<PicturePlan, ReturnType<DrawSvg>>();
  const layOut: PictureContext["layOut"] = (plan) => {
    if (!layouts.has(plan)) {
      layouts.set(plan, drawSvg({ ...request, source: sourceFor(diagram, plan), plan }));
    }
    return layouts.get(plan)!;
  };
  const context = { diagram, options, browser, layOut };
  const { plan, output: { shown, checks, defects }, repairs } = await bestAttempt(context);
  const report: PictureReport = {
    source: sourceFor(diagram, plan),
    checks,
    defects: withTurnAdvice(defects, { diagram, turn }),
    repairs,
    files: [],
  };
  if (!shown) return report;
  report.environment = browser.environment;
  // An unsafe file is not returned even as a draft, since drafts get opened too.
  if (defects.some(({ code }) => code === "svg-unsafe")) return report;
  report.files.push(textFile("mermaid.svg", shown.svg, "image/svg+xml"));
  if (defects.length > 0) return report;
  report.warnings = fitPreview ? smallTextWarnings(shown.picture) : [];
  if (!formats.includes("png")) return report;
  const { file, warnings } = await screenshot(shown.svg, { browser, fitPreview });
  return { ...report, files: [...report.files, file], warnings: [...report.warnings, ...warnings] };
}

/** Draws and repairs. A plan for a chat that does not end ready gives way to the usual one. */
async function bestAttempt(context: PictureContext): Promise<Attempt<PicturePlan, PictureAttempt>> {
  const { diagram, options } = context;
  const first = { ...FIRST_PLAN, turns: options.maxRepairs > 0 ? turnsOf(diagram, options) : [] };
  const sizeFor = async (plan: PicturePlan): Promise<CanvasSize | undefined> => {
    const svg = await context.layOut(plan);
    return typeof svg === "string" ? canvasSize(svg) : undefined;
  };
  const plan = options.chat ? await previewPlan(first, sizeFor) : first;
  const attempt = await repaired(plan, context);
  return attempt.defects.length > 0 && plan !== first ? repaired(first, context) : attempt;
}

/** Runs the repair loop from a plan. A turn that the plan begins with counts as a repair. */
async function repaired(
  plan: PicturePlan,
  context: PictureContext,
): Promise<Attempt<PicturePlan, PictureAttempt>> {
  const { diagram, options } = context;
  const turned: Repair[] = plan.turn
    ? [{ action: "turn", detail: describeTurn(diagram, plan.turn) }]
    : [];
  const attempt = await repairLoop<PicturePlan, PictureAttempt>({
    drawAndCheck: (plan) => drawAndCheck(plan, context),
    repair: ({ output: { shown }, ...rest }) =>
      shown && (rest.repairs.length + 2) * elementsIn(shown.svg) <= MAX_ELEMENTS_IN_ALL
        ? repairPlan({ ...rest, output: shown.picture }, { ...options, diagram })
        : undefined,
  }, { plan, maxRepairs: options.maxRepairs - turned.length });
  return { ...attempt, repairs: [...turned, ...attempt.repairs] };
}

async function drawAndCheck(plan: PicturePlan, context: PictureContext): Promise<PictureAttempt> {
  const { diagram, options: { maxWidth, maxHeight }, browser } = context;
  const bare = await context.layOut(plan);
  if (typeof bare !== "string") return { checks: [], defects: [bare] };
  const elements = elementsIn(bare);
  if (elements > MAX_ELEMENTS) {
    const message = `A picture may have ${figure(MAX_ELEMENTS)} shapes and texts, and this has ` +
      `${figure(elements)}. Split it into several.`;
    return { checks: [], defects: [{ code: "diagram-too-large", message }] };
  }
  const picture = await browser.measure(bare);
  // The checks of a graph look for each label in its own node or group.
  const svg = withPlates(bare, picture, { lift: !("graph" in diagram) });
  const finished = svg === bare ? picture : await browser.measure(svg);
  return { shown: { svg, picture }, ...checkPicture(finished, { diagram, maxWidth, maxHeight }) };
}

function elementsIn(svg: string): number {
  return svg.match(/<\w/g)!.length;
}

function sourceFor(diagram: Diagram, { turn }: PicturePlan): string {
  return turn ? turnedSource(diagram, turn) : diagram.source;
}
