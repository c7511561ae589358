import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { displayOf, isDiagram, isPage } from "../../../lib/forms/display.ts";
import type { Host } from "../../../lib/forms/host.ts";
import { html, Markup } from "../../../lib/forms/html/template.ts";
import { render } from "../../../lib/forms/render.ts";
import type { RenderRequest } from "../../../lib/forms/request.ts";
import type { RenderResult } from "../../../lib/forms/result.ts";
import type { Artifact } from "../../../lib/result/artifact.ts";
import { findingLines } from "../../../lib/result/finding_lines.ts";
import { reasonOf } from "../../../lib/text/reason_of.ts";
import type { ToolContext } from "../tool.ts";
import { DRAWING_KEY } from "./resource.ts";
import type { ThemedHtml } from "./run_app.ts";
import { writeLines, writeView, writeWhole } from "./write_rows.ts";

// The size and the background of a diagram, as Show Me writes its SVG.
const SVG_WIDTH = /^<svg [^>]*? width="([\d.]+)"/;
const SVG_SURFACE = /<rect [^>]*fill="(#\w+)"/;

/**
 * The answer to a client that shows the app: a sentence for the model, and the drawing for the app.
 * `result` is ready. `files` are those that the model asked for by format, and are saved if they can be.
 */
export async function showInApp(
  result: RenderResult,
  { request, host, save, files }: ToolContext & { request: RenderRequest; files: Artifact[] },
): Promise<CallToolResult> {
  const drawing = await inBothThemes(result, { request, host });
  // As HTML a large patch would pass the size of message that clients take.
  const packed = await promisify(gzip)(JSON.stringify(drawing));
  const saved = files.length === 0 ? [] : await save?.(files).then(
    (paths) => paths.map((path) => `Saved as ${path}`),
    (error) => [`Not saved: ${reasonOf(error)}`],
  );
  const lines = [
    `ready: The user can see the ${result.form}, so do not type it again.`,
    // The user can see a repair, and the model can do nothing with it.
    ...findingLines({ ...result, repairs: [] }),
    ...saved ?? [],
  ];
  return {
    content: [{ type: "text", text: lines.join("\n") }],
    _meta: { [DRAWING_KEY]: packed.toString("base64") },
  };
}

/** A server is not told the host's theme, which may also change later, so a picture is checked in each. */
async function inBothThemes(
  result: RenderResult,
  { request, host }: { request: RenderRequest; host: Host },
): Promise<ThemedHtml> {
  const picture = pictureHtml(result);
  if (!picture) return { light: String(await textHtml(result)) };
  const isDark = request.theme === "dark";
  const theme = isDark ? "light" : "dark";
  const other = pictureHtml(await render({ ...request, theme, formats: ["svg"] }, host));
  if (!other) return { light: picture };
  return isDark ? { light: other, dark: picture } : { light: picture, dark: other };
}

/** A page, or a diagram that shrinks to fit and can then be seen at its own size. */
function pictureHtml({ form, artifacts }: RenderResult): string | undefined {
  const type = isPage(form) ? "text/html" : "image/svg+xml";
  const content = artifacts.find(({ mediaType }) => mediaType === type)?.content;
  if (!content || isPage(form)) return content;
  const width = SVG_WIDTH.exec(content)?.[1] ?? 0;
  const surface = SVG_SURFACE.exec(content)?.[1] ?? "none";
  return String(html`<style>@media (max-width:${width}px){.app-zoom{display:block}}
:root{--surface:${surface}}</style>
<label class="app-zoom"><input type="checkbox">Actual size</label>
<figure class="app-diagram">${new Markup(content)}</figure>`);
}

async function textHtml(result: RenderResult): Promise<Markup> {
  const { artifact: { content: text }, language } = displayOf(result)!;
  if (isDiagram(result.form)) return writeWhole(text);
  const sheet = { text, lineMap: result.lineMap! };
  return language === "diff" ? await writeView(sheet) : writeLines(sheet);
}
