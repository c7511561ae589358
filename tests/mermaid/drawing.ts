import assert from "node:assert/strict";
import type { RenderRequest } from "../../lib/forms/request.ts";
import type { RenderResult } from "../../lib/forms/result.ts";
import { artifactBytes } from "../../lib/result/artifact.ts";

/** A host's limits, with a deadline that a busy machine cannot pass. */
export const PATIENT = { maxWaiting: 32, deadlineMs: 300_000 };

/** A browser's options, with which it starts few pages. Each is a process. */
export const LONG_LIVED = { maxPageUses: 200 };

/** The request for JSON content or for Mermaid source. */
export function requestFor(what: object | string): RenderRequest {
  return typeof what === "string"
    ? { form: "mermaid-source", content: { source: what } }
    : { form: "mermaid", content: { ...what } };
}

/** Content with these labels, each node pointing at the next. */
export function chain(...labels: string[]): { nodes: object[]; edges: object[] } {
  return {
    nodes: labels.map((label, index) => ({ id: `n${index}`, label })),
    edges: labels.slice(1).map((_, index) => ({ from: `n${index}`, to: `n${index + 1}` })),
  };
}

/** A file of a result that must be ready. */
export function fileOf(result: RenderResult, extension = "svg"): string {
  assert.deepEqual(result.defects, []);
  return result.artifacts.find(({ name }) => name === `mermaid.${extension}`)!.content;
}

/** The codes of a result's defects, once each. */
export function codesOf({ defects }: Pick<RenderResult, "defects">): string[] {
  return [...new Set(defects.map(({ code }) => code))];
}

/** The actions of a result's repairs, in order. */
export function actionsOf({ repairs }: RenderResult): string[] {
  return repairs.map(({ action }) => action);
}

/** An SVG's width and height. */
export function svgSize(svg: string): number[] {
  return /width="(\d+)" height="(\d+)"/.exec(svg)!.slice(1).map(Number);
}

/** The width and height of a result's PNG. */
export function pngSize({ artifacts }: RenderResult): number[] {
  const png = artifacts.find(({ name }) => name === "mermaid.png")!;
  const view = new DataView(artifactBytes(png).buffer);
  assert.equal(view.getUint32(0), 0x89504e47);
  return [view.getUint32(16), view.getUint32(20)];
}

/** Each text of an SVG, with `\n` between its lines. It shares no code with the checks. */
export function textsIn(svg: string): string[] {
  const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };
  return [...svg.matchAll(/<text\b[^>]*>(.*?)<\/text>/gs)].map(([, inner]) =>
    inner!.replace(/(?!^)<tspan x=/g, "\n$&").replace(/<[^>]*>|\u2060/g, "")
      .replace(
        /&([#\w]+);/g,
        (_, name) => entities[name] ?? String.fromCodePoint(Number(name.slice(1))),
      )
  );
}
