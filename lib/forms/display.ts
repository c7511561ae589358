import type { Artifact } from "../result/artifact.ts";
import type { DisplaySection, PlainPiece } from "./form.ts";
import { FORMS } from "./forms.ts";
import type { Host } from "./host.ts";
import type { FormName } from "./request.ts";
import type { RenderResult } from "./result.ts";

/** A ready result as text, with what is needed to fence it and to cut it into parts. */
interface Display {
  artifact: Artifact;
  /** The language of a fence around the text. */
  language: string;
  /** Ordered by start, and outer before inner. Empty if a cut needs no caption. */
  sections: DisplaySection[];
}

/** The text that shows a result: its drawing, or else a diagram's source. None unless ready. */
export function displayOf(result: RenderResult): Display | undefined {
  const { text, language, sections, diagram } = FORMS[result.form].display;
  const drawing = artifactNamed(result, text);
  if (drawing) return { artifact: drawing, language, sections: sections?.(drawing.content) ?? [] };
  const source = artifactNamed(result, diagram?.source);
  return source && { artifact: source, language: "mermaid", sections: [] };
}

/** A result's PNGs if any were made, or else its SVG. Only a long page has more than one. */
export function picturesOf({ artifacts }: RenderResult): Artifact[] {
  const ofType = (type: string): Artifact[] =>
    artifacts.filter(({ mediaType }) => mediaType === type);
  return ofType("image/png").length > 0 ? ofType("image/png") : ofType("image/svg+xml");
}

/** The outline among the drafts of a diagram that could not be drawn as text, even when turned. */
export function outlineOf({ form, drafts }: RenderResult): string | undefined {
  return drafts?.find(({ name }) => name === FORMS[form].display.diagram?.outline)?.content;
}

/** Whether a form is a diagram: `host.mermaid` draws it, and it can be posted as Mermaid source. */
export function isDiagram(form: FormName): boolean {
  return FORMS[form].display.diagram !== undefined;
}

/** The Mermaid source of a diagram's validated content, neither repaired nor checked. */
export function diagramSourceOf(form: FormName, content: unknown): string {
  return FORMS[form].display.diagram!.sourceOf(content);
}

/** Whether a form is a page: `host.mermaid` checks it, and it has a picture but no text. */
export function isPage(form: FormName): boolean {
  return FORMS[form].display.page !== undefined;
}

/** A page's content as Markdown and other forms. Throws `InputError` if it is not valid. */
export function plainPiecesOf(form: FormName, content: unknown, host: Host): Promise<PlainPiece[]> {
  return FORMS[form].display.page!(content, host);
}

function artifactNamed({ artifacts }: RenderResult, name?: string): Artifact | undefined {
  return artifacts.find((artifact) => artifact.name === name);
}
