import type { Host } from "../../lib/host.ts";
import { MIB } from "../http/body.ts";
import type { Trace } from "../http/trace.ts";

/** All that a route is given besides the request. */
export interface Exchange {
  trace: Trace;
  host: Host;
  /** How long an upload may go without a byte. */
  stallMs?: number;
}

/** What one request may hold. A form's own limits are in its schema. */
export const HTTP_LIMITS = {
  jsonBytes: 4 * MIB,
  textBytes: 16 * MIB,
  composeItems: 200,
  composeForms: 20,
} as const;
