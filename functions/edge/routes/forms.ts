import { describe, listForms } from "../../../lib/forms/describe.ts";
import { FORM_NAMES } from "../../../lib/forms/request.ts";
import { Problem } from "../../http/problem.ts";
import type { Exchange } from "../exchange.ts";

/** `GET /v1/forms` and `GET /v1/forms/{form}` */
export default function formsRoute(request: Request, { host }: Exchange): Response {
  const [, , , asked] = new URL(request.url).pathname.toLowerCase().split("/");
  if (asked === undefined) return Response.json({ forms: listForms() });
  const form = FORM_NAMES.find((name) => name === asked);
  if (form) return Response.json(describe(form, host));
  throw new Problem("not-found", `No such form. Choose from: ${FORM_NAMES.join(", ")}.`);
}
