import type { Defect } from "../../result/verdict.ts";
import { counted, figure } from "../../text/wording.ts";
import type { RenderContext } from "../form.ts";
import { askHost } from "../mermaid/ask_host.ts";
import { type RenderResult, renderResult } from "../result.ts";
import { catalogueOf } from "./catalogue.ts";
import { drawChart, drawForm, type PageDrawing } from "./drawing.ts";
import { ElementFailure, type PageContent, type PlacedProps, readContent } from "./read_content.ts";
import { HTML_LIMITS, type HtmlContent } from "./schema.ts";
import { elementWriter } from "./write_element.ts";
import { writePage, type WrittenBlock } from "./write_page.ts";

/** Validates the props, writes the page, and has the Mermaid host check it in its browser. */
export async function renderHtml(
  content: HtmlContent,
  context: RenderContext,
): Promise<RenderResult> {
  const catalogue = catalogueOf(context.host.libraries);
  const used = new Set<string>();
  let result: RenderResult;
  try {
    const shown = readContent(content, catalogue);
    for (const { library } of elementsOf(shown)) used.add(`${library.name}@${library.version}`);
    result = await renderPageContent(shown, context);
  } catch (error) {
    if (!(error instanceof ElementFailure)) throw error;
    result = renderResult("html", { defects: [error.defect] });
  }
  return { ...result, evidence: { ...result.evidence, libraries: [...used] } };
}

async function renderPageContent(
  shown: PageContent,
  context: RenderContext,
): Promise<RenderResult> {
  const { groups, drawings } = await writeBlocks(shown, context);
  const warnings = [...shown.warnings, ...drawings.flatMap(({ warnings }) => warnings)];
  const repairs = drawings.flatMap(({ repairs }) => repairs);
  const { options } = context;
  const page = writePage(groups, { title: titleOf(shown), theme: options.theme });
  const rows = drawings.reduce((sum, { rows }) => sum + rows, 0);
  const defects = [
    ...drawings.flatMap(({ defects }) => defects),
    ...checkSize(rows, ["drawn row", HTML_LIMITS.drawnRows]),
    ...checkSize(new Blob([JSON.stringify(page)]).size, ["byte", HTML_LIMITS.pageBytes]),
  ];
  if (defects.length > 0) return renderResult("html", { defects, warnings, repairs });
  const checked = await askHost({ form: "html", page }, context);
  return {
    ...checked,
    checks: [...new Set([...checked.checks, ...drawings.flatMap(({ checks }) => checks)])],
    repairs: [...repairs, ...checked.repairs],
    warnings: [...warnings, ...checked.warnings],
  };
}

/** Writes each block in turn. It stops at a drawing that is not ready, as the page then cannot be. */
async function writeBlocks(
  shown: PageContent,
  context: RenderContext,
): Promise<{ groups: WrittenBlock[][]; drawings: PageDrawing[] }> {
  const groups: WrittenBlock[][] = [];
  const drawings: PageDrawing[] = [];
  const writeElement = elementWriter();
  for (const group of shown.groups) {
    const blocks: WrittenBlock[] = [];
    for (const placed of group) {
      if ("props" in placed) blocks.push(await writeElement(placed));
      const drawing =
        await ("props" in placed ? drawChart(placed, context) : drawForm(placed, context));
      if (!drawing) continue;
      drawings.push(drawing);
      if (!drawing.block) return { groups, drawings };
      blocks.push(drawing.block);
    }
    groups.push(blocks);
  }
  return { groups, drawings };
}

function elementsOf({ groups }: PageContent): PlacedProps[] {
  return groups.flat().filter((placed) => "props" in placed);
}

/** The name of the browser's tab: the top element's title, or else its name. */
function titleOf(shown: PageContent): string {
  const { props, name } = elementsOf(shown)[0]!;
  const { title } = Object(props);
  return typeof title === "string" && title ? title : name;
}

function checkSize(size: number, [noun, most]: [noun: string, most: number]): Defect[] {
  if (size <= most) return [];
  const message = `The page has ${counted(size, noun)}, and the limit is ${figure(most)}.`;
  return [{ code: "page-too-large", message: `${message} Split it.`, path: "content.props" }];
}
