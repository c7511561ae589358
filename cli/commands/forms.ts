import { statSync } from "node:fs";
import { basename, isAbsolute, relative, sep } from "node:path";
import type { Command } from "commander";
import type { RenderRequest } from "../../lib/forms/request.ts";
import { InputError } from "../../lib/input/input_error.ts";
import { parseJson } from "../../lib/input/parse_json.ts";
import { diagnose } from "../output.ts";
import { readInput, STDIN } from "../read_input.ts";
import type { Act } from "../session.ts";
import { type RenderFlags, showRender, withDiagramFlags, withRenderFlags } from "../show_render.ts";

/** `render`, `tree`, `diff` and `mermaid`: four ways to come by a render request. */
export function addForms(program: Command, act: Act): void {
  const show = (flags: RenderFlags, request: () => Promise<RenderRequest>): Promise<void> =>
    act(async (session) => showRender(await request(), { flags, session }));
  const fromFile = (name: string, requestOf: (text: string) => RenderRequest): Command =>
    withRenderFlags(program.command(name))
      .argument("[file]", "the file to read, or standard input without one")
      .action((file: string = STDIN, flags: RenderFlags) =>
        show(flags, async () => requestOf((await readInput(file, flags)).text))
      );

  withDiagramFlags(fromFile("render", (text) => parseJson(text) as RenderRequest))
    .description("draw any form from a JSON request")
    .option("--patch", "for a diff, print the patch instead of the view");

  fromFile("tree", (text) => ({ form: "tree", content: { paths: pathsIn(text) } }))
    .description("draw a list of paths, one a line, as a tree");

  withRenderFlags(program.command("diff"))
    .description("show the change between two files")
    .argument("<before>", `the old file, or ${STDIN} for standard input`)
    .argument("<after>", "the new file")
    .option("--patch", "print the patch instead of the view")
    .option("--filename <name>", "the name in the patch (default: the old file's)")
    .action((before: string, after: string, flags: RenderFlags & { filename?: string }) =>
      show(flags, async () => {
        if (before === STDIN && after === STDIN) {
          throw new InputError([{ path: "", message: "Only one side can be standard input." }]);
        }
        const content = {
          before: await readSide(before, flags),
          after: await readSide(after, flags),
          filename: flags.filename ?? labelFor([before, after]),
        };
        return { form: "diff", content };
      })
    );

  withDiagramFlags(
    fromFile("mermaid", (source) => ({ form: "mermaid-source", content: { source } })),
  )
    .description("mend, draw and check Mermaid source");
}

function pathsIn(text: string): string[] {
  const paths = text.split(/\r\n?|\n/).filter((line) => line.trim() !== "");
  if (paths.length > 0) return paths;
  throw new InputError([{ path: "", message: "The input is empty. Give one path a line." }]);
}

/** A UTF-8 byte order mark is kept: without it the patch would not apply to the file. */
async function readSide(file: string, flags: RenderFlags): Promise<string> {
  const { text, encoding, hadMark } = await readInput(file, flags);
  if (/^utf-?8$/i.test(encoding)) return hadMark ? `\ufeff${text}` : text;
  if (flags.patch || flags.out) {
    diagnose(`${file} is ${encoding}. The patch is UTF-8, so convert the file before applying it.`);
  }
  return text;
}

/** The first real file, by a path that `git apply` accepts from this folder. */
function labelFor(files: string[]): string | undefined {
  const file = files.find((each) => each !== STDIN && statSync(each).isFile());
  if (file === undefined) return undefined;
  const path = relative(".", file);
  const outside = isAbsolute(path) || path.startsWith(`..${sep}`);
  return outside ? basename(path) : path.split(sep).join("/");
}
