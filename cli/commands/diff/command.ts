import { basename, isAbsolute, relative, sep } from "node:path";
import type { Command } from "commander";
import { refuse } from "../../../lib/input/input_error.ts";
import { inputName, readInput, statsOf, STDIN } from "../../files/read_input.ts";
import { type RenderFlags, showRender, withRenderFlags } from "../../forms/show_render.ts";
import { diagnose } from "../../output.ts";
import type { Act } from "../../session.ts";

// As in a patch, it stands for the missing side of a file that is added or deleted.
const NO_FILE = "/dev/null";

/** `diff`. */
export function define(command: Command, act: Act): void {
  withRenderFlags(command)
    .description("show the change between two files")
    .argument("<before>", `the old file, ${STDIN} for standard input, or ${NO_FILE} if it is added`)
    .argument("<after>", `the new file, or ${NO_FILE} if it is deleted`)
    .option("--patch", "print the patch instead of the view")
    .option("--filename <name>", "the name in the patch (default: the old file's)")
    .action((before: string, after: string, flags: RenderFlags & { filename?: string }) =>
      act(async (session) => {
        session.fieldNames.set("content.before", inputName(before));
        session.fieldNames.set("content.after", inputName(after));
        if (before === STDIN && after === STDIN) {
          refuse("", "Only one side can be standard input.");
        }
        const content = {
          before: await readSide(before, flags),
          after: await readSide(after, flags),
          filename: flags.filename ?? labelFor([before, after]),
        };
        return showRender({ form: "diff", content }, { flags, session });
      })
    );
}

/** A UTF-8 byte order mark is kept: without it the patch would not apply to the file. */
async function readSide(file: string, flags: RenderFlags): Promise<string | null> {
  if (file === NO_FILE) return null;
  const { text, encoding, hadMark } = await readInput(file, flags);
  if (/^utf-?8$/i.test(encoding)) return hadMark ? `\ufeff${text}` : text;
  if (flags.patch || flags.out) {
    diagnose(`${file} is ${encoding}. The patch is UTF-8, so convert the file before applying it.`);
  }
  return text;
}

/** The first real file, by a path that `git apply` accepts from this folder. */
function labelFor(files: string[]): string | undefined {
  const file = files.find((each) => each !== STDIN && each !== NO_FILE && statsOf(each)?.isFile());
  if (file === undefined) return undefined;
  const path = relative(".", file);
  const outside = isAbsolute(path) || path.startsWith(`..${sep}`);
  return outside ? basename(path) : path.split(sep).join("/");
}
