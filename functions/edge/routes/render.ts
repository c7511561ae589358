import type { Form } from "../../../lib/forms/form.ts";
import { renderForm } from "../../../lib/forms/render_form.ts";
import {
  type FormName,
  type RenderRequest,
  withDefaultFormat,
} from "../../../lib/forms/request.ts";
import treeForm from "../../../lib/forms/tree/form.ts";
import { artifactBytes } from "../../../lib/result/artifact.ts";
import { readJson } from "../../http/body.ts";
import { Problem } from "../../http/problem.ts";
import { verdictResponse } from "../../http/verdict_response.ts";
import { type Exchange, JSON_BODY } from "../exchange.ts";
import { negotiate } from "../negotiate.ts";
import { assertNoQuery } from "../query.ts";

const JSON_TYPE = "application/json";

/** The types in which one artifact can be had alone, and the diagram format that gives each. */
export const ARTIFACT_TYPES = new Map<string, "txt" | "svg" | "png" | undefined>([
  ["text/plain", "txt"],
  ["text/x-diff", undefined],
  ["text/html", undefined],
  ["image/svg+xml", "svg"],
  ["image/png", "png"],
]);

const OFFERS = [JSON_TYPE, ...ARTIFACT_TYPES.keys()];

// The smallest form is loaded at the start. It brings what all the text forms share.
const forms = new Map<FormName, Form>([["tree", treeForm]]);

/** Loads a form when it is first asked for, as routes.ts does a route. */
async function loadForm(name: FormName): Promise<Form> {
  const file = `../../../lib/forms/${name.replace("-", "_")}/form.ts`;
  if (!forms.has(name)) forms.set(name, (await import(file)).default);
  return forms.get(name)!;
}

/** `POST /v1/render`: the result as JSON, or one artifact alone when it is ready. */
export default async function renderRoute(request: Request, exchange: Exchange): Promise<Response> {
  const { trace, host, upload } = exchange;
  assertNoQuery(request);
  const wanted = negotiate(request, OFFERS);
  const body = await readJson(request, { ...upload, ...JSON_BODY });
  const result = await renderForm(
    withDefaultFormat(body as RenderRequest, ARTIFACT_TYPES.get(wanted)),
    { host, formNamed: loadForm },
  );
  trace.form = result.form;
  trace.verdict = result.status;
  if (wanted === JSON_TYPE || result.status !== "ready") return verdictResponse(result, trace);

  // Only now is it known which types this form has made.
  const type = negotiate(request, [JSON_TYPE, ...result.artifacts.map((each) => each.mediaType)]);
  const [artifact, ...others] = result.artifacts.filter(({ mediaType }) => mediaType === type);
  if (others.length > 0) {
    const count = others.length + 1;
    const message = `The page makes ${count} pictures. Accept ${JSON_TYPE} to get them all.`;
    throw new Problem("not-acceptable", message);
  }
  if (!artifact) return verdictResponse(result, trace);
  return new Response(artifactBytes(artifact), {
    headers: {
      "content-type": artifact.encoding === "utf-8" ? `${type}; charset=utf-8` : type,
      "x-content-type-options": "nosniff",
      "etag": `"${artifact.sha256}"`,
    },
  });
}
