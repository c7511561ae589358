import * as z from "zod";
import { displayOf, isDiagram, isPage } from "../../lib/forms/display.ts";
import { render } from "../../lib/forms/render.ts";
import {
  type RenderRequest,
  renderRequestSchema,
  withDefaultFormat,
} from "../../lib/forms/request.ts";
import type { RenderResult } from "../../lib/forms/result.ts";
import { parseInput } from "../../lib/input/parse_input.ts";
import { fence } from "../../lib/markdown/fence.ts";
import type { Artifact } from "../../lib/result/artifact.ts";
import { APP } from "./app/resource.ts";
import { briefField, presentBriefly, takeBrief } from "./brief.ts";
import { present, type Presentation } from "./present.ts";
import type { Tool } from "./tool.ts";

/** How to write each form's content: enough for a call without `describe_display`. */
export const CONTENT_GUIDE = `content, by form:
tree: {"paths":["src/a.ts","README.md"]}
tree: {"roots":[{"label":"main()","children":[{"label":"load()","note":"slow"}]}]}
pseudocode: {"statements":[{"kind":"for","each":"job","body":[{"kind":"if",\
"condition":"due","then":[{"kind":"step","text":"run"}]}]}]}
diff: {"filename":"a.txt","before":"old\\n","after":"new\\n"}
patch: {"patch":"--- a/a.txt\\n+++ b/a.txt\\n@@ -1 +1 @@\\n-old\\n+new\\n"}
mermaid-source: {"source":"flowchart TD\\na[Start] --> b{Valid?}"}
mermaid: {"nodes":[{"id":"a","label":"Start"},{"id":"b","label":"Valid?","shape":"decision"}],\
"edges":[{"from":"a","to":"b","label":"submit"}]}
html: {"element":"table","props":{"columns":["Plan","Cost"],"rows":[["Pro",9]]}}

Also: a node's change (added, modified, deleted, renamed); an if's elseIf ([{condition, then}]) and \
else; kinds while (condition, body) and try (body, catch, finally).
Labels are plain text, with no indentation or tree characters. Never send two whole files: give \
diff only the excerpts that changed (null for a file added or deleted), or give patch what git \
diff prints. mermaid-source takes every type of Mermaid diagram, and is shorter than mermaid. \
html also has cards, steps, metrics, chart, code and page: see describe_display.`;

/** The library's request, with its content left to {@link CONTENT_GUIDE}. */
export const drawingInput = renderRequestSchema.extend({
  content: z.looseObject({}).describe("The form's content, as in the tool's description."),
});

/** The tool for `render`. */
export const renderDisplay: Tool = {
  name: "render_display",
  title: "Draw a tree, pseudocode, diff, diagram or page",
  description:
    `Draws a tree, pseudocode, diff, patch, diagram or page and checks the finished output: \
it fits, nothing overlaps and nothing is lost. Use it instead of drawing by hand, and show the \
display exactly as returned, unless the result says that the user can see it. Set brief: true. An error says what to change.

${CONTENT_GUIDE}
Diagrams: formats ["txt"] for a terminal, ["png"] for a chat (the default when brief), ["svg"] for \
the web. turn: true lets repairs change a written direction to fit.`,
  input: drawingInput.extend(briefField),
  saves: true,
  app: APP.uri,
  async call(args, { host, save, trace, showsApps }) {
    const { brief, request } = takeBrief(args);
    const asked = withDefaults(request as RenderRequest, { brief, showsApps });
    const result = await render(asked, host);
    if (trace) Object.assign(trace, { form: result.form, verdict: result.status });
    const { form: subject } = result;
    const shown = shownOf(result);
    if (showsApps) {
      if (result.status !== "ready") return presentBriefly(result, { subject, artifacts: [] });
      const files = (asked.formats ? artifactsAskedFor(asked, result) : [])
        .filter((artifact) => artifact !== shown?.artifact);
      const { showInApp } = await import("./app/show_in_app.ts");
      return showInApp(result, { request: asked, host, save, files });
    }
    if (!brief) return await present(result, { subject, shown, artifacts: result.artifacts, save });

    const artifacts = artifactsAskedFor(asked, result);
    const isAsked = shown && artifacts.includes(shown.artifact);
    return presentBriefly(result, { subject, shown: isAsked ? shown : undefined, artifacts, save });
  },
};

// The width of a conversation, in pixels. A chart that was drawn for a wider page would shrink.
const APP_WIDTH = 720;

function withDefaults(
  request: RenderRequest,
  { brief, showsApps }: { brief: boolean; showsApps?: boolean },
): RenderRequest {
  if (showsApps) return { ...request, viewportWidth: request.viewportWidth ?? APP_WIDTH };
  // An embedded SVG costs thousands of tokens, and a model cannot see it.
  return brief ? withDiagramFormat(request, "png") : request;
}

const formOnly = z.object({ form: renderRequestSchema.shape.form });

/** Gives a diagram or a page this format, unless the request names its own. */
export function withDiagramFormat(request: unknown, format: "png" | "txt"): RenderRequest {
  const { form } = parseInput(formOnly, request).value;
  return withDefaultFormat(
    request as RenderRequest,
    isDiagram(form) || isPage(form) ? format : undefined,
  );
}

/** The artifacts in the request's formats, or if there is none, the one that shows the result. */
export function artifactsAskedFor(request: RenderRequest, result: RenderResult): Artifact[] {
  const { formats } = parseInput(renderRequestSchema, request).value;
  const asked = result.artifacts.filter(({ name }) =>
    formats.some((format) => name.endsWith(`.${format}`))
  );
  if (asked.length > 0) return asked;
  const display = displayOf(result);
  return display ? [display.artifact] : result.artifacts.slice(0, 1);
}

function shownOf(result: RenderResult): Presentation["shown"] {
  const display = displayOf(result);
  if (!display) return undefined;
  const { artifact, language } = display;
  return {
    artifact,
    text: fence(artifact.content, language),
    fields: { display: artifact.content },
  };
}
