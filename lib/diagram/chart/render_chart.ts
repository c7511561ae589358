import type { ChartRequest } from "../../forms/chart.ts";
import { type RenderResult, renderResult } from "../../forms/result.ts";
import type { Browser } from "../picture/picture.ts";
import { drawPicture } from "../picture/draw_picture.ts";
import type { DrawSvg } from "../picture/layout_request.ts";

/** Draws a page's chart at the page's width, and checks it as a diagram of its kind is checked. */
export async function renderChart(
  { form, chart, width, ...options }: ChartRequest,
  tools: { drawSvg: DrawSvg; browser: Browser },
): Promise<RenderResult> {
  const { source: _, ...report } = await drawPicture({
    type: chart.kind === "pie" ? "pie" : "xyChart",
    source: "",
    model: {},
    title: chart.title,
    texts: [],
    placed: { chart, width },
  }, { ...tools, options: { ...options, formats: ["svg"], chat: false, maxWidth: width } });
  return renderResult(form, report);
}
