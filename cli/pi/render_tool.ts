import process from "node:process";
import {
  artifactsAskedFor,
  CONTENT_GUIDE,
  drawingInput,
  renderDisplay,
  withDiagramFormat,
} from "../../functions/mcp/render_display.ts";
import { annotationsOf, jsonSchemaOf } from "../../functions/mcp/tool.ts";
import { displayOf } from "../../lib/forms/display.ts";
import type { RenderRequest } from "../../lib/forms/request.ts";
import type { RenderResult } from "../../lib/forms/result.ts";
import { normalise } from "../../lib/input/normalise.ts";
import { fence } from "../../lib/markdown/fence.ts";
import { findingLines } from "../../lib/result/finding_lines.ts";
import { saveArtifacts } from "../files/write_files.ts";
import { draw } from "../forms/draw.ts";
import { type CommandSession, offScreenHost } from "../session.ts";
import { type DisplayDetails, DisplayView } from "./display_view.ts";
import { drawInWindow } from "./draw_in_window.ts";
import type { PiResult, PiTool } from "./pi_api.ts";

// The window decides the width, and `chat` and `portable` are for compose.
const input = drawingInput.omit({ terminalColumns: true, chat: true, portable: true }).extend({
  formats: drawingInput.shape.formats.unwrap().optional()
    .describe("Diagrams: txt, the default, is drawn on the screen. Others are saved as files."),
  turn: drawingInput.shape.turn.unwrap().optional()
    .describe("Diagrams: false keeps a written direction, even if it does not fit."),
});

// Pi's default padding, one column on each side. With another, the view draws again.
const PADDING = 2;

/** `render_display` for Pi. */
export function renderTool(session: CommandSession): PiTool<DisplayDetails> {
  return {
    name: renderDisplay.name,
    label: renderDisplay.title,
    description: `Draws a tree, pseudocode, diff, patch or diagram on the user's screen, at the \
width of the window, and checks that it fits and that nothing is lost. Use it instead of drawing by \
hand. The user sees the display, so do not type it again unless the result asks you to. An error \
says what to change.\n\n${CONTENT_GUIDE}`,
    promptSnippet: "Show the user a tree, pseudocode, a diff or a diagram",
    parameters: jsonSchemaOf(input),
    annotations: annotationsOf(renderDisplay),
    // A call from one of Pi's scripts gets no row on the screen, so the user would see nothing.
    exposure: "model-only",
    renderShell: "self",
    // Pi validates the arguments first, and would refuse an object that is sent as a JSON string.
    prepareArguments: (value) => normalise(input, { value, at: [] }).value,
    execute(_id, args, signal, _onUpdate, { mode }) {
      const request = withDiagramFormat({ turn: true, ...args as object }, "txt");
      return execute(request, { session, signal, onScreen: mode === "tui" });
    },
    renderCall: () => ({ render: () => [], invalidate() {} }),
    renderResult: (result, _options, _theme, context) =>
      context.lastComponent ?? new DisplayView(result, { host: session.host, context }),
  };
}

async function execute(
  request: RenderRequest,
  { session, signal, onScreen }: {
    session: CommandSession;
    signal?: AbortSignal;
    onScreen: boolean;
  },
): Promise<PiResult<DisplayDetails>> {
  const host = { ...offScreenHost(session), signal };
  const width = onScreen ? process.stdout.columns - PADDING : undefined;
  const { result, display } = width === undefined
    ? await draw(request, { host })
    : await drawInWindow(request, { host, width });
  const { form, status, evidence } = result;
  const reply = (sentence: string, more: string[] = []): PiResult<DisplayDetails>["content"] => {
    // The user can see a repair, and the model can do nothing with it.
    const findings = findingLines({ ...result, repairs: [] });
    return [{ type: "text", text: [`${status}: ${sentence}`, ...findings, ...more].join("\n") }];
  };
  if (status !== "ready") return { content: reply(form), details: { evidence }, isError: true };

  const asked = artifactsAskedFor(request, result);
  const shown = displayOf(result);
  const files = asked.filter((artifact) => artifact !== shown?.artifact);
  const saved = (await saveArtifacts(session.settings.artifactDir, files))
    .map((path) => `Saved as ${path}`);
  if (!shown || !asked.includes(shown.artifact)) {
    return { content: reply(form, saved), details: { evidence } };
  }
  if (width === undefined) {
    const sentence = `Pi has no screen in this mode, so show this ${form} exactly as it is.`;
    const fenced = fence(shown.artifact.content, shown.language);
    return { content: reply(sentence, [fenced, ...saved]), details: { evidence } };
  }
  return {
    content: reply(`The user can see the ${form}${widthOf(result)}.`, saved),
    // A resize draws the text again, and must not start a browser for the pictures.
    details: { evidence, drawing: { request: { ...request, formats: ["txt"] }, width, display } },
  };
}

function widthOf({ evidence: { environment } }: RenderResult): string {
  const { columns, columnsSource } = environment;
  return columns ? `, checked at ${columns} columns (${columnsSource})` : "";
}
