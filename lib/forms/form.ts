import type { z } from "zod";
import type { Path } from "../text/wording.ts";
import type { Host } from "./host.ts";
import type { FormName, RenderOptions, RenderRequest } from "./request.ts";
import type { RenderResult } from "./result.ts";
import type { Sheet } from "./rows/sheet.ts";

/** What a form is given besides its content. */
export interface RenderContext {
  options: RenderOptions;
  host: Host;
  /** To await between long steps, so that a server can answer other requests. See `pacer`. */
  pace(): Promise<void>;
  /** Renders another form on the same host, and gives the language of its text. */
  renderInner(request: RenderRequest): Promise<{ result: RenderResult; language: string }>;
}

/**
 * A range of whole lines in a form's text, such as a file or a hunk, which is best kept in one part.
 * Sections nest, and never overlap otherwise.
 */
export interface DisplaySection {
  /** UTF-16 offsets in the text. `end` is just past the last line's line break. */
  start: number;
  end: number;
  /**
   * The lines to repeat at the top of a part that begins after `start` and before `end`, with no
   * final line break. It includes the captions of the sections around it, so use the innermost.
   */
  caption: string;
}

/** Adds colour and a left margin to a form's finished text, and leaves out its banner. */
interface TerminalStyle {
  /** The columns that the margin needs for this text. */
  marginWidth(text: string): number;
  /** `margin` is that width, or 0 for no margin. */
  colour(sheet: Sheet, margin: number): Promise<string>;
}

/** A piece of a page, for a place that takes no picture: Markdown, or another form's content. */
export interface PlainPiece {
  form?: FormName;
  content: string | Record<string, unknown>;
  /** Where it stands in the request. */
  at: Path;
}

/** How a form's results are shown. Code outside the form's folder asks this, never the name. */
export interface FormDisplay<Content> {
  /** The name of the artifact that shows the result as text. A page has none. */
  text?: string;
  /** The language of a fence around that text. */
  language: string;
  /** Finds the sections of that text. */
  sections?(text: string): DisplaySection[];
  /** Loads the style of that text on a terminal that shows colour. */
  terminalStyle?(): Promise<TerminalStyle>;
  /** Present if the form is a diagram. */
  diagram?: {
    /** The name of the artifact that holds the checked Mermaid source. */
    source: string;
    /** The name of the draft that lists what a diagram holds, when it cannot be drawn as text. */
    outline: string;
    /** Mermaid source for the content, to post when it cannot be drawn. */
    sourceOf(content: Content): string;
  };
  /** Present if the form is a page. It validates the content, and gives it as plain pieces. */
  page?(content: Content, host: Host): Promise<PlainPiece[]>;
}

/** One kind of drawing. Its schema gives its types, validation and every description of it. */
export interface Form<Content = unknown> {
  /** One sentence, for lists and tool descriptions. */
  summary: string;
  /** The limits that the schema enforces, by name. `scale` is the host's `limitScale`. */
  limits(scale: number): Record<string, number>;
  /** Called once for each scale. */
  schema(scale: number): z.ZodType<Content>;
  /** Content that renders ready. The first is the one to start from. */
  examples: Record<string, unknown>[];
  /** True if its content names an element, of those built in or of `host.libraries`. */
  takesElements?: boolean;
  display: FormDisplay<Content>;
  render(content: Content, context: RenderContext): Promise<RenderResult>;
}
