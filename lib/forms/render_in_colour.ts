import { displayOf } from "./display.ts";
import { FORMS } from "./forms.ts";
import type { Host } from "./host.ts";
import { render } from "./render.ts";
import type { RenderRequest } from "./request.ts";
import type { RenderResult } from "./result.ts";

// With fewer columns than this left for the text, line numbers cost more than they give.
const MIN_TEXT_COLUMNS = 40;

/**
 * Renders for a terminal that shows colour. `coloured` is the checked display with colour codes and
 * a margin added, less its banner, and fits the same width. It is absent unless the result is ready
 * and its form has a terminal style, as `diff` and `patch` do.
 */
export async function renderInColour(
  request: RenderRequest,
  host: Host = {},
): Promise<{ result: RenderResult; coloured?: string }> {
  const full = await render(request, host);
  const fullText = displayOf(full)?.artifact.content;
  const style = await FORMS[full.form].display.terminalStyle?.();
  if (!style || fullText === undefined) return { result: full };

  // The margin's width is known only from the drawing, which is then made again beside it.
  const margin = style.marginWidth(fullText);
  const terminalColumns = Number(full.evidence.environment.columns) - margin;
  const narrow = margin > 0 && terminalColumns >= MIN_TEXT_COLUMNS
    ? await render({ ...request, terminalColumns }, host)
    : undefined;
  const result = narrow?.status === "ready" ? narrow : full;
  const sheet = { text: displayOf(result)!.artifact.content, lineMap: result.lineMap! };
  return { result, coloured: await style.colour(sheet, result === narrow ? margin : 0) };
}
