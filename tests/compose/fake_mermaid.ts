import { textFile, type Unsealed } from "../../lib/result/artifact.ts";
import type { RenderRequest } from "../../lib/forms/request.ts";
import { renderResult } from "../../lib/forms/result.ts";
import { drawDiagram, type MermaidHost } from "../../lib/forms/host.ts";

export const FLOWCHART = { nodes: [{ id: "a", label: "Build" }], edges: [] };

export function mermaidFence(statements: string): string {
  return `\`\`\`mermaid\nflowchart TD\n${statements}\n\`\`\``;
}

/**
 * A port without a browser. It mends `typo` to `mended`, and refuses a source that holds
 * `fail:CODE` with that code. Its picture is the source in base64.
 */
export function fakeMermaid(): MermaidHost & { requests: RenderRequest[] } {
  const requests: RenderRequest[] = [];
  return {
    requests,
    [drawDiagram](request) {
      requests.push(request);
      const given = String(request.content.source ?? "flowchart TD\n  structured\n");
      const code = /fail:([\w-]+)/.exec(given)?.[1];
      const source = given.replace("typo", "mended");
      const picture: Unsealed = {
        name: "mermaid.png",
        mediaType: "image/png",
        encoding: "base64",
        content: new TextEncoder().encode(source).toBase64(),
      };
      return renderResult(request.form, {
        checks: ["fake-picture"],
        defects: code ? [{ code, message: "The reason." }] : [],
        repairs: source === given ? [] : [{ action: "mend", detail: "Mended a typo." }],
        files: [
          textFile("mermaid.mmd", source),
          ...request.formats?.includes("png") ? [picture] : [],
        ],
      });
    },
  };
}
