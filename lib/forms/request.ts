import * as z from "zod";
import { isRecord } from "../input/is_record.ts";
import { COLUMNS, MAX_CANVAS_SIDE } from "./limits.ts";

/** Every form's name. */
export const FORM_NAMES = [
  "tree",
  "pseudocode",
  "diff",
  "patch",
  "mermaid",
  "mermaid-source",
  "html",
] as const;

/** One of the forms. */
export type FormName = typeof FORM_NAMES[number];

/** A width in display columns. */
export const columnsSchema = z.int().min(COLUMNS.min).max(COLUMNS.max);

const canvasSide = z.int().min(1).max(MAX_CANVAS_SIDE).default(4096);

/** A render request, with its content left to the form's own schema. */
export const renderRequestSchema = z.strictObject({
  form: z.enum(FORM_NAMES).describe("What to draw."),
  content: z.record(z.string(), z.unknown()).describe("The form's content."),
  terminalColumns: columnsSchema.optional().describe("Width of text output, in display columns."),
  maxRepairs: z.int().min(0).max(8).default(3).describe("How many repairs may be tried."),
  formats: z.array(z.enum(["svg", "png", "txt"])).min(1).default(["svg"])
    .describe("Diagrams: the files to make. For html, png adds a picture."),
  theme: z.enum(["light", "dark"]).default("light").describe("Diagrams and html: the colours."),
  turn: z.boolean().default(false)
    .describe("Diagrams: let a repair change a written direction, to fit."),
  portable: z.boolean().optional()
    .describe("Diagrams: only repair the source, for a page that draws it. Set by compose."),
  maxWidth: canvasSide.describe("Diagrams: the widest canvas, in pixels."),
  maxHeight: canvasSide.describe("Diagrams: the tallest canvas, in pixels."),
  viewportWidth: z.int().min(320).max(1920).default(960)
    .describe("html: the width that the page is checked at, in pixels."),
  chat: z.boolean().optional().describe("Diagrams: fit the picture to a chat. Set by compose."),
});

/** What to draw, and how. */
export type RenderRequest = z.input<typeof renderRequestSchema>;

/** Asks for one diagram format, unless the request, which may not be valid yet, names its own. */
export function withDefaultFormat(
  request: RenderRequest,
  format: RenderOptions["formats"][number] | undefined,
): RenderRequest {
  if (!format || !isRecord(request)) return request;
  return { ...request, formats: request.formats ?? [format] };
}

/** A request's options, with every default filled in. */
export type RenderOptions =
  & Omit<z.output<typeof renderRequestSchema>, "form" | "content">
  & { terminalColumns: number };
