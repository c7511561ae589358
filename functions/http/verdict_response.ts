import { blamesEnvironment, type Verdict } from "../../lib/result.ts";
import type { Trace } from "./trace.ts";

/** A result as JSON: 200 when ready, 503 when the machine is at fault, and 422 otherwise. */
export function verdictResponse(result: Verdict, trace: Trace): Response {
  trace.verdict = result.status;
  if (result.status === "ready") return Response.json(result);
  if (!blamesEnvironment(result)) return Response.json(result, { status: 422 });
  return Response.json(result, { status: 503, headers: { "retry-after": "2" } });
}
