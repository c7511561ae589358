import {
  compose,
  type ComposeRequest,
  composeRequestSchema,
} from "../../../lib/compose/compose.ts";
import { refuse } from "../../../lib/input/input_error.ts";
import { parseInput } from "../../../lib/input/parse_input.ts";
import { counted } from "../../../lib/text/wording.ts";
import { readJson } from "../../http/body.ts";
import { verdictResponse } from "../../http/verdict_response.ts";
import { type Exchange, HTTP_LIMITS, JSON_BODY } from "../exchange.ts";
import { negotiate } from "../negotiate.ts";
import { assertNoQuery } from "../query.ts";

/** `POST /v1/compose` */
export default async function composeRoute(
  request: Request,
  exchange: Exchange,
): Promise<Response> {
  const { trace, host, upload } = exchange;
  assertNoQuery(request);
  negotiate(request, ["application/json"]);
  const body = await readJson(request, { ...upload, ...JSON_BODY });
  assertFewItems(body);
  return verdictResponse(await compose(body as ComposeRequest, host), trace);
}

/** Throws for a compose request with more items or forms than one HTTP call may have. */
export function assertFewItems(request: unknown): void {
  const { items } = parseInput(composeRequestSchema, request).value;
  const forms = items.filter(({ form }) => form);
  const counts = [
    ["item", items.length, HTTP_LIMITS.composeItems],
    ["form", forms.length, HTTP_LIMITS.composeForms],
  ] as const;
  for (const [noun, count, most] of counts) {
    if (count <= most) continue;
    refuse("items", `Has ${counted(count, noun)}, and the limit is ${most}. Send more requests.`);
  }
}
