import * as z from "zod";
import { columnsSchema, type RenderRequest } from "./request.ts";
import type { RenderResult } from "./result.ts";
import type { ChartRequest } from "./chart.ts";
import type { ElementLibrary } from "./html/library.ts";
import type { PageRequest } from "./html/page_request.ts";
import { parseInput } from "../input/parse_input.ts";

/** Keeps {@link MermaidHost} opaque: the key is not exported from the package. */
export const drawDiagram: unique symbol = Symbol.for("show-me.drawDiagram");

/** What a {@link MermaidHost} takes: a request for a diagram, a written page, or a page's chart. */
export type HostRequest = RenderRequest | PageRequest | ChartRequest;

/** Where diagrams are drawn and pages are checked. Get one from `remoteMermaid` or `chromiumMermaid`. */
export interface MermaidHost {
  /**
   * Draws and checks a validated request whose options are all filled in. A failure of
   * the machine is an `environment` defect; only an abort rejects.
   *
   * @internal
   */
  [drawDiagram](request: HostRequest, signal?: AbortSignal): Promise<RenderResult>;
}

/** What the surroundings supply to a render. */
export interface Host {
  /** The width for requests that name none: 24 to 240, 120 by default. */
  terminalColumns?: number;
  /** True when `terminalColumns` was read from a real terminal. Evidence says which it was. */
  columnsMeasured?: boolean;
  /** 1 to 10. Multiplies the text forms' count and size limits. */
  limitScale?: number;
  /** Without it, a diagram or a page gives an `environment` defect. */
  mermaid?: MermaidHost;
  /** Your own elements for the `html` form. */
  libraries?: readonly ElementLibrary[];
  /** Stops the work: the call rejects with the signal's reason. */
  signal?: AbortSignal;
  /**
   * How long work yields. Our server makes its requests take turns with it.
   *
   * @internal
   */
  pause?(): Promise<void>;
}

/** What `limitScale` may be. */
export const limitScaleSchema = z.int().min(1).max(10);

const hostSchema = z.object({
  terminalColumns: columnsSchema.optional(),
  limitScale: limitScaleSchema.optional(),
});

/** Throws `InputError` for a host whose numbers are out of range. */
export function checkHost({ terminalColumns, limitScale }: Host): void {
  if (terminalColumns === undefined && limitScale === undefined) return;
  parseInput(hostSchema, { terminalColumns, limitScale }, { at: ["host"] });
}
