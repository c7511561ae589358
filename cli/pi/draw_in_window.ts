import type { Host } from "../../lib/forms/host.ts";
import { COLUMNS } from "../../lib/forms/limits.ts";
import type { RenderRequest } from "../../lib/forms/request.ts";
import { draw, type Drawn } from "../forms/draw.ts";
import { showsColour } from "../terminal/colour.ts";

/** Draws for a window whose width has been measured, in colour where the user wants it. */
export function drawInWindow(
  request: RenderRequest,
  { host, width }: { host: Host; width: number },
): Promise<Drawn> {
  const terminalColumns = Math.min(Math.max(width, COLUMNS.min), COLUMNS.max);
  const measured = { ...host, terminalColumns, columnsMeasured: terminalColumns === width };
  return draw(request, { host: measured, colour: showsColour() });
}
