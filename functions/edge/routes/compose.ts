import { compose, type ComposeRequest } from "../../../lib/compose/compose.ts";
import { InputError } from "../../../lib/input/input_error.ts";
import { isRecord } from "../../../lib/input/normalise.ts";
import { counted } from "../../../lib/input/wording.ts";
import { readJson } from "../../http/body.ts";
import { verdictResponse } from "../../http/verdict_response.ts";
import { type Exchange, HTTP_LIMITS } from "../exchange.ts";
import { negotiate } from "../negotiate.ts";

/** `POST /v1/compose` */
export async function composeRoute(request: Request, exchange: Exchange): Promise<Response> {
  const { trace, host, stallMs } = exchange;
  negotiate(request, ["application/json"]);
  const body = await readJson(request, { maxBytes: HTTP_LIMITS.jsonBytes, stallMs });
  if (isRecord(body) && Array.isArray(body.items)) assertFewEnough(body.items);
  return verdictResponse(await compose(body as ComposeRequest, host), trace);
}

function assertFewEnough(items: unknown[]): void {
  const forms = items.filter((item) => isRecord(item) && item.form);
  const counts = [
    ["item", items.length, HTTP_LIMITS.composeItems],
    ["form", forms.length, HTTP_LIMITS.composeForms],
  ] as const;
  for (const [noun, count, most] of counts) {
    if (count <= most) continue;
    const message = `Has ${counted(count, noun)}, and the limit is ${most}. Send more requests.`;
    throw new InputError([{ path: "items", message }]);
  }
}
