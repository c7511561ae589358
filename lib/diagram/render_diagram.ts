import { textFile } from "../result/artifact.ts";
import type { Report } from "../result/verdict.ts";
import type { FormName, RenderOptions } from "../forms/request.ts";
import { type RenderResult, renderResult } from "../forms/result.ts";
import { keptSettings, type ReadConfig, withSettings } from "./chart/settings.ts";
import { drawPicture } from "./picture/draw_picture.ts";
import type { Browser } from "./picture/picture.ts";
import type { DrawSvg } from "./picture/layout_request.ts";
import type { FlowchartContent, SourceContent } from "../forms/mermaid/schema.ts";
import type { ParseSource } from "./source/parse.ts";
import { readPortableSource } from "./source/portable_source.ts";
import { readSource, type SourceReading } from "./source/read_source.ts";
import { type DrawAscii, drawText } from "./text/draw_text.ts";
import { DIAGRAM_TYPES } from "./types/types.ts";
import { diagramFromContent } from "./source/from_content.ts";

/** A valid request for either diagram form, with every option filled in. */
export type DiagramRequest = RenderOptions & {
  form: FormName;
  content: FlowchartContent | SourceContent;
};

/**
 * The functions that need Mermaid or a browser, which `lib` may not import, so they are passed in.
 */
export interface DiagramTools {
  parse: ParseSource;
  readConfig: ReadConfig;
  drawAscii: DrawAscii;
  drawSvg: DrawSvg;
  browser: Browser;
}

/**
 * Reads or writes the source, and draws it in each format. Repairing, the picture and the text
 * share one budget of repairs, and spend it in that order.
 */
export async function renderDiagram(
  request: DiagramRequest,
  tools: DiagramTools,
): Promise<RenderResult> {
  const { form, content, formats } = request;
  const reading = await readContent(request, tools.parse);
  const diagram = request.portable ? undefined : reading.diagram;
  const kept = diagram && DIAGRAM_TYPES[diagram.type].keptSettings;
  const { settings = {}, hasOthers = true } = kept && "source" in content
    ? await keptSettings(content.source, { kept, readConfig: tools.readConfig })
    : {};
  const maxRepairs = request.maxRepairs - (reading.spent ?? 0);
  const picture = diagram && formats.some((format) => format !== "txt")
    ? await drawPicture({ ...diagram, settings }, { ...tools, options: { ...request, maxRepairs } })
    : undefined;
  const text = diagram && formats.includes("txt")
    ? await drawText(diagram, {
      draw: tools.drawAscii,
      columns: request.terminalColumns,
      turn: request.turn,
      maxRepairs: maxRepairs - (picture?.repairs?.length ?? 0),
    })
    : undefined;

  const reports: Report[] = [reading, picture ?? {}, text ?? {}];
  const defects = reports.flatMap(({ defects = [] }) => defects);
  const source = withSettings(picture?.source ?? reading.source, settings);
  // The drawing comes first, and its source second.
  const files = [...picture?.files ?? [], ...text?.files ?? []]
    .toSpliced(1, 0, textFile("mermaid.mmd", source, "text/vnd.mermaid"));
  return renderResult(form, {
    checks: [...new Set(reports.flatMap(({ checks = [] }) => checks))],
    repairs: reports.flatMap(({ repairs = [] }) => repairs),
    warnings: reports.flatMap(({ warnings = [] }) => warnings)
      .filter(({ code }) => hasOthers || code !== "config-removed"),
    defects: "source" in content
      ? defects.map((each) => ({ ...each, path: "content.source" }))
      : defects,
    environment: { ...picture?.environment, ...text?.environment },
    files,
  });
}

/** Reads the content's source, or writes one for it. */
async function readContent(
  { content, maxRepairs, portable }: DiagramRequest,
  parse: ParseSource,
): Promise<Partial<SourceReading> & { source: string }> {
  if ("source" in content) {
    const read = portable ? readPortableSource : readSource;
    return await read(content.source, { parse, maxRepairs });
  }
  const diagram = diagramFromContent(content);
  return { diagram, source: diagram.source };
}
