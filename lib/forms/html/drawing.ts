// Puts a chart or another form in a page: a chart or a diagram as its SVG, and a text form as rows.
import { InputError, issuesUnder } from "../../input/input_error.ts";
import type { Evidence, Finding, Report } from "../../result/verdict.ts";
import { withoutAdvice } from "../../text/advice.ts";
import { formatPath, type Path } from "../../text/wording.ts";
import { FILE_PREFIX, VIEW_BANNER } from "../diff/view.ts";
import type { RenderContext } from "../form.ts";
import { askHost } from "../mermaid/ask_host.ts";
import { COLUMNS } from "../limits.ts";
import type { RenderRequest } from "../request.ts";
import type { RenderResult } from "../result.ts";
import { CONTINUATION } from "../rows/sheet.ts";
import { chartIn, type PlacedForm, type PlacedProps } from "./read_content.ts";
import { figureWidth, MONO_WIDTH } from "./style.ts";
import { html, Markup } from "./template.ts";
import { onGrid } from "./write_code.ts";
import type { WrittenBlock } from "./write_page.ts";

/** What drawing a form found, and its block and number of rows if it is ready. */
export interface PageDrawing extends Required<Omit<Report, keyof Evidence>> {
  block?: WrittenBlock;
  rows: number;
}

// A diagram is shrunk to the page's width. Below this scale, another layout is worth trying.
const MIN_SCALE = 0.6;
// The mark of a wrapped row is wider than a column, so it is set smaller.
const CONTINUED = /^(?:((?:[AMDR] )?[-+ │├└─]*)(↪))?(.*)/s;
// The class of a row of a diff's view, by how it starts.
const DIFF_CLASSES = Object.entries({
  added: "+",
  removed: "-",
  hunk: "@@",
  file: FILE_PREFIX,
});

/** Draws an element's chart, if it has one, at the page's width. */
export async function drawChart(
  placed: PlacedProps,
  context: RenderContext,
): Promise<PageDrawing | undefined> {
  const chart = chartIn(placed);
  if (!chart) return undefined;
  const width = Math.floor(figureWidth(context.options.viewportWidth));
  const options: RenderContext["options"] = { ...context.options, formats: ["svg"], chat: false };
  const result = await askHost({ form: "html", chart, width }, { ...context, options });
  return placedDrawing(result, { at: placed.at, pathOf: () => formatPath(placed.at) });
}

/** Draws a form to fit the page. Its findings and errors are given their place in the request. */
export async function drawForm(
  { form, content, at }: PlacedForm,
  { options: { viewportWidth, theme, turn, maxRepairs, maxWidth, maxHeight }, renderInner }:
    RenderContext,
): Promise<PageDrawing> {
  const path = formatPath(at);
  const width = figureWidth(viewportWidth);
  const terminalColumns = Math.min(Math.floor(width / MONO_WIDTH), COLUMNS.max);
  const draw = (maxWidth: number): ReturnType<typeof renderInner> => {
    const options = { terminalColumns, theme, turn, maxRepairs, maxWidth, maxHeight };
    return renderInner({ form, content, ...options } satisfies RenderRequest).catch((error) => {
      throw error instanceof InputError ? issuesUnder(path, error) : error;
    });
  };
  let { result, language } = await draw(Math.min(maxWidth, Math.floor(width / MIN_SCALE)));
  // A chart lays itself out for the width that it is given, so it need not be shrunk.
  if (result.status === "ready" && result.checks.includes("data") && widthOf(result) > width) {
    const fitted = (await draw(Math.floor(width))).result;
    if (fitted.status === "ready") result = fitted;
  } else if (result.status !== "ready" && result.checks.includes("canvas")) {
    ({ result } = await draw(maxWidth));
  }

  const text = contentOf(result, "text/plain");
  // A page leaves out a diff's banner, and a file name that the request did not give.
  const rows = (text?.split("\n").slice(0, -1) ?? []).filter((row, index) =>
    !(language === "diff" && row === VIEW_BANNER) &&
    (result.lineMap?.[index]?.path !== "content.filename" || content.filename !== undefined)
  );
  const pathOf = (inner = "content"): string => `${path}.${inner}`;
  return placedDrawing(result, { at, pathOf, rows: writeRows(rows, language) });
}

/** `pathOf` gives a finding's place in the request, from its place in the drawing's own. */
function placedDrawing(
  result: RenderResult,
  { at, pathOf, rows = [] }: { at: Path; pathOf(inner?: string): string; rows?: Markup[] },
): PageDrawing {
  const path = formatPath(at);
  const placed = ({ remedies, ...finding }: Finding): Finding => ({
    ...remedies ? withoutAdvice(finding) : finding,
    path: pathOf(finding.path),
    // The page, and not the request, sets a drawing's columns and its format.
    ...remedies && {
      remedies: remedies.filter(({ option }) => option !== "formats").map((each) =>
        each.option === "terminalColumns" ? { option: "viewportWidth" } : each
      ),
    },
  });
  const svg = contentOf(result, "image/svg+xml");
  const markup = svg
    ? html`<figure class="sm-diagram" dir="ltr" data-checked>${withOwnIds(svg, at)}</figure>`
    : html`<figure class="sm-rows" dir="ltr">${rows}</figure>`;
  return {
    block: result.status === "ready" ? { markup, path, reflows: [], texts: [] } : undefined,
    rows: rows.length,
    checks: result.checks,
    defects: result.defects.map(placed),
    warnings: result.warnings.map(placed),
    repairs: result.repairs.map((repair) => ({ ...repair, detail: `${path}: ${repair.detail}` })),
  };
}

function contentOf({ artifacts }: RenderResult, type: string): string | undefined {
  return artifacts.find(({ mediaType }) => mediaType === type)?.content;
}

function widthOf(result: RenderResult): number {
  return Number(/ width="([\d.]+)"/.exec(contentOf(result, "image/svg+xml")!)![1]);
}

/** Every diagram has the same ids, and a page may hold several. */
function withOwnIds(svg: string, at: Path): Markup {
  const section = Number(at.findLast((step) => typeof step === "number") ?? 0);
  const own = (tag: string): string => tag.replace(/ id="|url\(#/g, `$&s${section}-`);
  return new Markup(svg.replace(/<[^>]*>/g, own));
}

function writeRows(rows: string[], language: string): Markup[] {
  let kind: string | undefined;
  return rows.map((row) => {
    if (language === "diff" && !row.startsWith(CONTINUATION)) {
      kind = DIFF_CLASSES.find(([, start]) => row.startsWith(start))?.[0];
    }
    return writeRow(row, kind);
  });
}

function writeRow(row: string, kind = "row"): Markup {
  const [, lead = "", mark, text] = CONTINUED.exec(row)!;
  const pieces = [onGrid(lead), mark && html`<small>${mark}</small>`, onGrid(text!)];
  return html`<div class="sm-${kind}">${pieces}</div>`;
}
