import type { z } from "zod";
import type { DiffContent } from "./diff/schema.ts";
import { FORMS } from "./forms.ts";
import type { Host } from "./host.ts";
import type { HtmlContent } from "./html/schema.ts";
import type { flowchartSchema, sourceSchema } from "./mermaid/schema.ts";
import type { PatchContent } from "./patch/schema.ts";
import type { PseudocodeContent } from "./pseudocode/schema.ts";
import { renderForm } from "./render_form.ts";
import type { FormName, RenderRequest } from "./request.ts";
import type { RenderResult } from "./result.ts";
import type { TreeContent } from "./tree/schema.ts";

/** The type of each form's content, by the form's name. */
export interface FormContent {
  "tree": TreeContent;
  "pseudocode": PseudocodeContent;
  "diff": DiffContent;
  "patch": PatchContent;
  "mermaid": z.input<typeof flowchartSchema>;
  "mermaid-source": z.input<typeof sourceSchema>;
  "html": HtmlContent;
}

/** A {@link RenderRequest} whose content the compiler checks against its form. */
export type TypedRenderRequest<Name extends FormName = FormName> = {
  [Each in Name]: Omit<RenderRequest, "form" | "content"> & {
    form: Each;
    content: FormContent[Each];
  };
}[Name];

/**
 * Draws a form, checks the finished output and repairs it within the budget. A drawing that cannot
 * be made right is a `not-ready` result; an invalid request rejects with `InputError`. Name the form
 * as a type argument, as in `render<"tree">(…)`, to have the compiler check the content too.
 *
 * @example
 * ```ts
 * import { render } from "../mod.ts";
 *
 * const result = await render({ form: "tree", content: { paths: ["src/a.ts", "src/b.ts"] } });
 * console.log(result.status === "ready" ? result.artifacts[0]?.content : result.defects);
 * ```
 */
export function render<Name extends FormName>(
  request: TypedRenderRequest<Name>,
  host?: Host,
): Promise<RenderResult>;
/** Draws a request whose content is known only at run time, such as parsed JSON. */
export function render(request: RenderRequest, host?: Host): Promise<RenderResult>;
export function render(request: RenderRequest, host: Host = {}): Promise<RenderResult> {
  return renderForm(request, { host, formNamed: (name) => FORMS[name] });
}
