import type { z } from "zod";
import { pacer } from "../async/pacer.ts";
import { parseInput } from "../input/parse_input.ts";
import type { Form } from "./form.ts";
import { checkHost, type Host } from "./host.ts";
import { COLUMNS } from "./limits.ts";
import { type FormName, type RenderRequest, renderRequestSchema } from "./request.ts";
import type { RenderResult } from "./result.ts";

const schemas = new Map<Form, z.ZodType[]>();

/** The schema of a form's content. Building one costs more than a render, so each is kept. */
export function schemaOf(form: Form, scale = 1): z.ZodType {
  if (!schemas.has(form)) schemas.set(form, []);
  return schemas.get(form)![scale] ??= form.schema(scale);
}

/** `render`, with the forms left to the caller, so that the edge app can load each on first use. */
export async function renderForm(
  request: RenderRequest,
  { host, formNamed }: { host: Host; formNamed(name: FormName): Form | Promise<Form> },
): Promise<RenderResult> {
  checkHost(host);
  host.signal?.throwIfAborted();
  const pace = pacer(host.signal, host.pause);
  const outer = parseInput(renderRequestSchema, request);
  const { form, content, terminalColumns, ...options } = outer.value;
  const drawn = await formNamed(form);
  const inner = parseInput(schemaOf(drawn, host.limitScale), content, { at: ["content"] });
  await pace();
  const result = await drawn.render(inner.value, {
    options: {
      ...options,
      terminalColumns: terminalColumns ?? host.terminalColumns ?? COLUMNS.default,
    },
    host,
    pace,
    async renderInner(request) {
      const result = await renderForm(request, { host, formNamed });
      return { result, language: (await formNamed(result.form)).display.language };
    },
  });
  const { environment } = result.evidence;
  if ("columns" in environment) {
    const measured = terminalColumns === undefined && host.columnsMeasured;
    environment.columnsSource = measured ? "measured" : "declared";
  }
  return { ...result, warnings: [...outer.warnings, ...inner.warnings, ...result.warnings] };
}
