import type { PageRequest } from "../../forms/html/page_request.ts";
import { type RenderResult, renderResult } from "../../forms/result.ts";
import { textFile } from "../../result/artifact.ts";
import { repairLoop } from "../../result/repair_loop.ts";
import type { Evidence, Warning } from "../../result/verdict.ts";
import { checkPage } from "./check_page.ts";
import type { MeasuredPage } from "./layout.ts";
import { nextReflow, type PagePlan, withReflows } from "./reflow.ts";
import { type PageView, takePictures } from "./take_pictures.ts";

/** The fonts and the browser, which `lib` may not import, so they are passed in. */
export interface PageTools {
  /** Adds to a page the fonts for a text, as `--sans` and `--mono`. */
  withFonts(html: string, text: string): Promise<string>;
  measure(html: string, width: number): Promise<MeasuredPage>;
  /** Takes a PNG of each slice, in base64. */
  screenshot(html: string, view: PageView): Promise<string[]>;
  /** The browser behind the last measurement. */
  environment: Evidence["environment"];
}

interface PageAttempt extends ReturnType<typeof checkPage> {
  html: string;
  layout: MeasuredPage;
}

// Below this scale, a diagram's labels of 14 px are under 8 px.
const MIN_DIAGRAM_SCALE = 8 / 14;

/** Gives a page its fonts, has a browser measure it, and reflows it within the budget. */
export async function renderPage(request: PageRequest, tools: PageTools): Promise<RenderResult> {
  const { form, page: { blocks }, viewportWidth: width, maxRepairs, formats } = request;
  const { output: { html, layout, checks }, defects, repairs } = await repairLoop({
    drawAndCheck: drawStep(request, tools),
    repair: ({ plan, output: { blockDefects, layout } }) =>
      nextReflow(plan, { blockDefects, blocks, layout }),
  }, { plan: blocks.map(() => []), maxRepairs });

  const environment = { ...tools.environment, viewport: `${width}x${layout.height}` };
  const report = { checks, repairs, environment, warnings: smallDiagrams(layout, request) };
  // An unsafe file is not returned even as a draft, since drafts get opened too.
  const isUnsafe = defects.some(({ code }) => code === "html-unsafe");
  const files = isUnsafe ? [] : [textFile(`${form}.html`, html, "text/html")];
  if (defects.length > 0 || !formats.includes("png")) {
    return renderResult(form, { ...report, defects, files });
  }
  const pictures = await takePictures(layout, {
    ...request,
    maxBytes: (request.maxBytes ?? Infinity) - html.length,
    screenshot: (view) => tools.screenshot(html, view),
  });
  return renderResult(form, {
    ...report,
    defects: pictures.defects,
    warnings: [...report.warnings, ...pictures.warnings ?? []],
    files: [...files, ...pictures.files ?? []],
  });
}

/** Makes the step that draws and checks a plan. The fonts are cut once, for all the plans. */
function drawStep(
  { page: { html: bare, blocks }, viewportWidth }: PageRequest,
  tools: PageTools,
): (plan: PagePlan) => Promise<PageAttempt> {
  let text = bare;
  let withFonts = tools.withFonts(bare, text);
  return async function draw(plan) {
    const html = withReflows(await withFonts, plan);
    const layout = await tools.measure(html, viewportWidth);
    // Entities and `text-transform` bring characters that the HTML does not show.
    const unforeseen = [...new Set(layout.texts.map(({ text }) => text).join(""))]
      .filter((char) => char > "~" && !text.includes(char));
    if (unforeseen.length === 0) return { html, layout, ...checkPage(layout, blocks) };
    withFonts = tools.withFonts(bare, text += unforeseen.join(" "));
    return draw(plan);
  };
}

function smallDiagrams({ diagrams }: MeasuredPage, { page, turn }: PageRequest): Warning[] {
  return diagrams.filter(({ scale }) => scale < MIN_DIAGRAM_SCALE).map(({ block, scale }) => ({
    code: "text-small",
    message: `The diagram is shrunk to ${Math.round(scale * 100)}% to fit the page. ` +
      "A smaller one would be easier to read.",
    remedies: [{ option: "viewportWidth" }, ...turn ? [] : [{ option: "turn", value: true }]],
    path: page.blocks[block]?.path,
  }));
}
