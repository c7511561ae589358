import { readFile } from "node:fs/promises";
import { relative, sep } from "node:path";
import process from "node:process";
import type { Command } from "commander";
import { InputError } from "../../../lib/input/input_error.ts";
import { counted } from "../../../lib/text/wording.ts";
import { EXIT } from "../../exit.ts";
import { encodingOption, type InputFlags } from "../../files/read_input.ts";
import { diagnose, print } from "../../output.ts";
import type { Act } from "../../session.ts";
import { checkFile, type DiagramCheck } from "./check_file.ts";
import { formatOf, MERMAID } from "./find_diagrams.ts";
import { findFiles } from "./find_files.ts";

interface CheckFlags extends InputFlags {
  fix?: boolean;
  exclude?: string[];
}

const ANNOTATIONS = {
  broken: { level: "error", title: "Broken Mermaid diagram" },
  unread: { level: "warning", title: "Mermaid diagram not checked" },
};

/** `check`. */
export function define(command: Command, act: Act): void {
  command
    .description("find the Mermaid diagrams that are broken, in Markdown, HTML and .mmd files")
    .argument("<paths...>", "files, and folders to search")
    .option("--fix", "repair in place those whose meaning is plain")
    .option(
      "--exclude <glob>",
      "leave out what matches, as a line of .gitignore would; may be repeated",
      (glob: string, earlier: string[] = []) => [...earlier, glob],
    )
    .addOption(encodingOption)
    .addHelpText(
      "after",
      "\nTo excuse one diagram, put <!-- show-me-ignore --> above it, or %% show-me-ignore in it.",
    )
    .action((paths: string[], flags: CheckFlags) => act(() => checkPaths(paths, flags)));
}

/** A file that cannot be read or written is reported, and does not stop the rest being checked. */
async function checkPaths(paths: string[], flags: CheckFlags): Promise<number> {
  const files: DiagramCheck[][] = [];
  let failed = false;
  for (const file of await findFiles(paths, flags.exclude)) {
    try {
      const checks = await checkFile(file, flags);
      const fixed = countOf(checks, "fixed");
      if (fixed > 0) diagnose(`${file}: fixed ${counted(fixed, "diagram")}`);
      for (const check of checks) if ("hint" in check) showFinding(file, check);
      files.push(checks);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!await mayHoldDiagrams(file)) continue;
      diagnose(error.message);
      failed = true;
    }
  }
  diagnose(summary(files));
  if (failed) return EXIT.badInput;
  return countOf(files.flat(), "broken") > 0 ? EXIT.notReady : EXIT.ready;
}

/** Whether a file that could not be decoded matters. Most Markdown has no diagram. */
async function mayHoldDiagrams(file: string): Promise<boolean> {
  const bytes = await readFile(file, "latin1").catch(() => undefined);
  return bytes === undefined || formatOf(file) === MERMAID ||
    /mermaid/i.test(bytes.replaceAll("\0", ""));
}

/** Shows `file:line:column: hint`, which under GitHub Actions is the message of an annotation. */
function showFinding(
  file: string,
  { status, line, column, hint }: Extract<DiagramCheck, { hint: string }>,
): void {
  const text = `${file}:${line}:${column}: ${hint}`.replace(/\p{Control}/gu, " ");
  if (process.env.GITHUB_ACTIONS !== "true") {
    return status === "broken" ? print(`${text}\n`) : diagnose(text);
  }
  const { level, title } = ANNOTATIONS[status];
  const path = relative(process.env.GITHUB_WORKSPACE || ".", file).replaceAll(sep, "/");
  const place = `file=${path.replace(/[%:,\r\n]/g, encodeURIComponent)},line=${line},col=${column}`;
  print(`::${level} ${place},title=${title}::${text.replaceAll("%", "%25")}\n`);
}

/** `checked 5 diagrams in 2 files: 1 fixed, 2 broken, 1 excused. --fix can repair 1` */
function summary(files: DiagramCheck[][]): string {
  const checks = files.flat();
  const [fixed, broken, excused, unread] = (["fixed", "broken", "excused", "unread"] as const)
    .map((status) => countOf(checks, status));
  const fixable = checks.filter((check) => "hint" in check && check.repaired).length;
  return [
    `checked ${counted(checks.length - excused! - unread!, "diagram")} `,
    `in ${counted(files.length, "file")}: `,
    fixed ? `${fixed} fixed, ` : "",
    `${broken || "none"} broken`,
    excused ? `, ${excused} excused` : "",
    unread ? `, ${unread} not checked` : "",
    fixable ? `. --fix can repair ${fixable}` : "",
  ].join("");
}

function countOf(checks: DiagramCheck[], status: DiagramCheck["status"]): number {
  return checks.filter((check) => check.status === status).length;
}
