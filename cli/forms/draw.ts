import { displayOf } from "../../lib/forms/display.ts";
import type { Host } from "../../lib/forms/host.ts";
import { render } from "../../lib/forms/render.ts";
import { renderInColour } from "../../lib/forms/render_in_colour.ts";
import type { RenderRequest } from "../../lib/forms/request.ts";
import type { RenderResult } from "../../lib/forms/result.ts";

/** A result, and the text that shows it: none if it is not ready, or is only a file. */
export interface Drawn {
  result: RenderResult;
  display?: string;
  /** The display, if it has colour codes. */
  coloured?: string;
}

/** Renders a request for a terminal, in colour if that is wanted and the form has any. */
export async function draw(
  request: RenderRequest,
  { host, colour = false }: { host: Host; colour?: boolean },
): Promise<Drawn> {
  const { result, coloured } = colour
    ? await renderInColour(request, host)
    : { result: await render(request, host) };
  return { result, coloured, display: coloured ?? displayOf(result)?.artifact.content };
}
