import { describe, listForms } from "../../../lib/forms/describe.ts";
import { FORM_NAMES } from "../../../lib/forms/request.ts";
import { Problem } from "../../http/problem.ts";
import type { Exchange } from "../exchange.ts";

/** `GET /v1/forms` */
export function formsRoute(): Response {
  return Response.json({ forms: listForms() });
}

/** `GET /v1/forms/{form}` */
export function describeRoute(request: Request, { host }: Exchange): Response {
  const asked = new URL(request.url).pathname.split("/").at(-1)?.toLowerCase();
  const form = FORM_NAMES.find((name) => name === asked);
  if (form) return Response.json(describe(form, host));
  throw new Problem("not-found", `No such form. Choose from: ${FORM_NAMES.join(", ")}.`);
}
