import { outlineOf } from "../../lib/forms/display.ts";
import type { Host } from "../../lib/forms/host.ts";
import { COLUMNS } from "../../lib/forms/limits.ts";
import type { RenderRequest } from "../../lib/forms/request.ts";
import type { RenderResult } from "../../lib/forms/result.ts";
import type { Evidence } from "../../lib/result/verdict.ts";
import { withoutColourCodes } from "../../lib/text/patterns.ts";
import { reasonOf } from "../../lib/text/reason_of.ts";
import { unicodeRuler as ruler } from "../../lib/text/unicode_ruler.ts";
import { wrap } from "../../lib/text/wrap.ts";
import { drawInWindow } from "./draw_in_window.ts";
import type { PiComponent, PiRenderContext, PiResult } from "./pi_api.ts";

// deno-lint-ignore no-control-regex
const CODE_OR_TEXT = /(\x1b\[[\d;]*m)|[^\x1b]+/g;

/** What Pi saves with a result. */
export interface DisplayDetails {
  evidence: Evidence;
  /** Absent if the result has no text to draw. `display` was checked at `width`. */
  drawing?: { request: RenderRequest; width: number; display?: string };
}

/**
 * One result on Pi's screen. Pi asks for rows synchronously and drawing is asynchronous, so at a
 * new width the view starts a drawing, and asks Pi to come back when it is done.
 */
export class DisplayView implements PiComponent {
  readonly #host: Host;
  readonly #context: PiRenderContext;
  readonly #request: RenderRequest | undefined;
  /** What the model was told. It is shown where there is no drawing. */
  readonly #reply: string;
  /** The latest rows, and the width that they were made for. */
  #shown: { width: number; rows: string[] } | undefined;
  #isDrawing = false;

  constructor(
    { content, details }: PiResult<DisplayDetails | undefined>,
    { host, context }: { host: Host; context: PiRenderContext },
  ) {
    this.#host = host;
    this.#context = context;
    this.#reply = content.map(({ text }) => text).join("\n");
    const { request, width, display } = details?.drawing ?? {};
    this.#request = request;
    if (width && display) this.#shown = { width, rows: rowsOf(display) };
  }

  render(windowWidth: number): string[] {
    const { outputPad } = this.#context;
    const margin = " ".repeat(outputPad);
    return this.#rows(windowWidth - 2 * outputPad).map((row) => margin + row);
  }

  invalidate(): void {}

  #rows(width: number): string[] {
    if (!this.#request) return wrapped(this.#reply, width);
    if (width < COLUMNS.min) return wrapped("Widen the window to see this.", width);
    if (this.#shown?.width !== width) void this.#draw(this.#request, width);
    if (!this.#shown) return ["Drawing…"];
    // Pi's HTML export never comes back for the new drawing, so the old one stands in for it.
    const { width: madeFor, rows } = this.#shown;
    return madeFor <= width ? rows : rows.map((row) => cutTo(row, width));
  }

  /** One drawing at a time: while a window is dragged, the widths in between are skipped. */
  async #draw(request: RenderRequest, width: number): Promise<void> {
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    const rows = await drawInWindow(request, { host: this.#host, width }).then(
      ({ result, display }) => display === undefined ? standIn(result, width) : rowsOf(display),
      (error) => wrapped(reasonOf(error), width),
    );
    this.#shown = { width, rows };
    this.#isDrawing = false;
    this.#context.invalidate();
  }
}

/** What is shown for a result that does not fit: a diagram's outline, or else the reason. */
function standIn(result: RenderResult, width: number): string[] {
  const outline = outlineOf(result);
  if (outline) {
    return [...wrapped("Too wide for this window. In outline:", width), ...rowsOf(outline)];
  }
  const reason = result.defects[0]?.message;
  return wrapped(`The ${result.form} cannot be drawn at this width. ${reason}`, width);
}

function rowsOf(display: string): string[] {
  return display.replace(/\n$/, "").split("\n");
}

/** A row, or as much of it as fits before an ellipsis. Its colour codes are all kept. */
function cutTo(row: string, width: number): string {
  if (ruler.width(withoutColourCodes(row)) <= width) return row;
  let room = width - 1;
  const kept = row.replace(
    CODE_OR_TEXT,
    (text, code) =>
      code ?? ruler.graphemes(text).filter((each) => (room -= ruler.width(each)) >= 0).join(""),
  );
  return `${kept}…`;
}

/** A message as rows. It may quote the model's input, so control characters become spaces. */
function wrapped(message: string, width: number): string[] {
  return message.split("\n").flatMap((line) =>
    wrap(line.replace(/\p{Control}/gu, " "), { first: width, rest: width, ruler }) ?? []
  );
}
