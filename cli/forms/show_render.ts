import process from "node:process";
import type { Command } from "commander";
import { picturesOf } from "../../lib/forms/display.ts";
import {
  type RenderOptions,
  type RenderRequest,
  withDefaultFormat,
} from "../../lib/forms/request.ts";
import type { RenderResult } from "../../lib/forms/result.ts";
import { refuse } from "../../lib/input/input_error.ts";
import { isRecord } from "../../lib/input/is_record.ts";
import { type Artifact, artifactBytes } from "../../lib/result/artifact.ts";
import type { Warning } from "../../lib/result/verdict.ts";
import { encodingOption, type InputFlags } from "../files/read_input.ts";
import { writeFiles } from "../files/write_files.ts";
import { columnsOption, given, list, wholeNumber } from "../flags.ts";
import { conclude, print, printJson } from "../output.ts";
import type { CommandSession } from "../session.ts";
import { type ColourFlags, showsColour } from "../terminal/colour.ts";
import { PagedOutput, type PagerFlags, pagerOption } from "../terminal/paged_output.ts";
import { draw } from "./draw.ts";

/** The flags of the commands that draw a form. */
export interface RenderFlags
  extends
    InputFlags,
    ColourFlags,
    PagerFlags,
    Partial<Omit<RenderOptions, "terminalColumns" | "formats">> {
  columns?: number;
  format?: RenderOptions["formats"];
  patch?: boolean;
  json?: boolean;
  out?: string;
}

const TERMINAL_CODE = /[^\P{Control}\t\n\f\r]/u;

/** Adds the flags that every form takes. */
export function withRenderFlags(command: Command): Command {
  return command
    .addOption(columnsOption)
    .option("--max-repairs <n>", "repairs to try, 0 to 8 (default: 3)", wholeNumber)
    .option("--out <dir>", "write the artifacts there, and print their paths")
    .option("--json", "print the whole result")
    .addOption(pagerOption)
    .addOption(encodingOption);
}

/** Adds the flags that only diagrams take. */
export function withDiagramFlags(command: Command): Command {
  return command
    .option("--format <list>", "svg, png or txt (default: txt on a terminal, else svg)", list)
    .option("--theme <name>", "light or dark")
    .option("--turn", "let a repair change a written direction, to fit")
    .option("--max-width <px>", "widest canvas (default: 4096)", wholeNumber)
    .option("--max-height <px>", "tallest canvas (default: 4096)", wholeNumber);
}

/** Renders a request, which the flags override, and shows the result. Gives the exit code. */
export async function showRender(
  request: RenderRequest,
  { flags, session, warnings = [] }: {
    flags: RenderFlags;
    session: CommandSession;
    warnings?: Warning[];
  },
): Promise<number> {
  const { json, out } = flags;
  const flagged = isRecord(request) ? { ...request, ...renderOptionsOf(flags) } : request;
  const onScreen = process.stdout.isTTY && !json && !out;
  const complete = withDefaultFormat(flagged, onScreen ? "txt" : undefined);
  const colour = !json && !out && !flags.patch && showsColour(flags);
  const { result, coloured } = await draw(complete, { host: session.host, colour });
  result.warnings.unshift(...warnings);

  const paths = out ? await writeFiles(out, result.artifacts) : undefined;
  if (json) printJson(result);
  else if (paths) paths.forEach((path) => print(`${path}\n`));
  else if (result.status === "ready") {
    await showArtifact(coloured ?? printable(result, flags), flags);
  }
  return conclude(result, session.fieldNames);
}

async function showArtifact(artifact: Artifact | string, flags: PagerFlags): Promise<void> {
  const isText = typeof artifact === "string" || artifact.encoding === "utf-8";
  if (!isText) return print(artifactBytes(artifact));
  const output = new PagedOutput(flags);
  await output.write(typeof artifact === "string" ? artifact : artifact.content);
  await output.end();
}

/** The flags that are a render request's own options. */
function renderOptionsOf(flags: RenderFlags): Partial<RenderRequest> {
  const { columns: terminalColumns, format: formats, maxRepairs, theme, turn } = flags;
  const { maxWidth, maxHeight, viewportWidth } = flags;
  return given({
    terminalColumns,
    formats,
    maxRepairs,
    theme,
    turn,
    maxWidth,
    maxHeight,
    viewportWidth,
  });
}

/** The one artifact for standard output. */
function printable(result: RenderResult, { patch }: RenderFlags): Artifact {
  const ofType = (type: string): Artifact | undefined =>
    result.artifacts.find(({ mediaType }) => mediaType === type);
  const pictures = picturesOf(result);
  if (pictures.length > 1) {
    refuse("--format", `The page makes ${pictures.length} pictures. Add --out DIR.`);
  }
  const artifact = (patch && ofType("text/x-diff")) || ofType("text/plain") || pictures[0] ||
    result.artifacts[0]!;
  const isText = artifact.encoding === "utf-8";
  if (process.stdout.isTTY && artifact.mediaType === "text/html") {
    refuse("", "A page needs a browser. Add --out DIR, or redirect it to a file.");
  }
  if (!process.stdout.isTTY || isText && !TERMINAL_CODE.test(artifact.content)) return artifact;
  const [path, what] = isText ? ["--patch", "Its control codes"] : ["--format", "A PNG"];
  refuse(path, `${what} would garble the terminal. Add --out DIR, or redirect it to a file.`);
}
