import { readdir } from "node:fs/promises";
import process from "node:process";
import { type Command, Option } from "commander";
import { type Artifact, textFile, type Unsealed } from "../../lib/result/artifact.ts";
import type { Verdict } from "../../lib/result/verdict.ts";
import type { SplitOptions } from "../../lib/split/options.ts";
import { counted } from "../../lib/text/wording.ts";
import { encodingOption, type InputFlags } from "../files/read_input.ts";
import { makeFolder, saveArtifacts, writeFiles } from "../files/write_files.ts";
import { given, wholeNumber } from "../flags.ts";
import { conclude, diagnose, print, printAndWait } from "../output.ts";
import type { CommandSession } from "../session.ts";

/** The flags of the commands that make messages. */
export interface PartFlags extends InputFlags, SplitOptions {
  json?: boolean;
  ndjson?: boolean;
  out?: string;
}

interface PrintedPart {
  text: string;
  size: number;
  attachments?: Artifact[];
}

/** A verdict and its parts, which may be made only as they are read. */
export interface PartsResult extends Verdict {
  parts: { length: number } & (Iterable<PrintedPart> | AsyncIterable<PrintedPart>);
}

/** A part's number, from 1, and the number of parts. */
interface PartPlace {
  number: number;
  total: number;
}

/** Adds the flags that say where messages go and how they are written. */
export function withPartFlags(command: Command, destinations: string[]): Command {
  return command
    .option("--to <destination>", destinations.join(", "))
    .option("--limit <n>", "largest part (default: the destination's)", wholeNumber)
    .option("--unit <name>", "what the limit counts: utf16 (default), codepoints or bytes")
    .option("--header", "open each of several parts with ### Part i/n")
    .option("--no-header", "never do so")
    .option("--language <name>", "the text is code: fence it in every part")
    .option("--max-parts <n>", "the most parts (default: 50000; for a report, 1 or 3)", wholeNumber)
    .option("--out <dir>", "write one file a part, and print their paths")
    .option("--json", "print the whole result")
    .addOption(
      new Option("--ndjson", "print one JSON row a part, then the verdict").conflicts("json"),
    )
    .addOption(encodingOption);
}

/** The flags that are the splitter's own options. */
export function splitOptionsOf(flags: PartFlags): SplitOptions {
  const { to, limit, unit, header, syntax, language, maxParts } = flags;
  return given({ to, limit, unit, header, syntax, language, maxParts });
}

/** Shows a result's parts in the way that the flags ask for, one at a time. Gives the exit code. */
export async function showParts(
  { parts, ...verdict }: PartsResult,
  { flags, session }: { flags: PartFlags; session: CommandSession },
): Promise<number> {
  const { json, ndjson, out } = flags;
  const total = parts.length;
  let [number, files] = [0, 0];
  if (out && total > 0) await makeFolder(out);
  // The JSON is written in pieces, since the parts may be too many to hold.
  if (json) print(`${JSON.stringify(verdict, null, 2).slice(0, -"\n}".length)},\n  "parts": [`);
  for await (const part of parts) {
    const place = { number: ++number, total };
    const paths = out ? await writeFiles(out, filesOf(part, place)) : undefined;
    files += paths?.length ?? 0;
    if (json) {
      const rows = `\n${JSON.stringify(part, null, 2)}`.replaceAll("\n", "\n    ");
      await printAndWait(rows + (number < total ? "," : "\n  "));
    } else if (ndjson) await printAndWait(`${JSON.stringify({ part })}\n`);
    else if (paths) await printAndWait(`${paths.join("\n")}\n`);
    else await printPart(part, { ...place, session });
  }
  if (json) print("]\n}\n");
  else if (ndjson) print(`${JSON.stringify({ done: true, ...verdict })}\n`);
  else if (total > 1 && !out && !process.stdout.isTTY) {
    diagnose(`printed ${total} parts together. Add --out DIR or --ndjson to keep them apart.`);
  }
  if (out && verdict.status === "ready") await mentionStale(out, files);
  return conclude(verdict, session.fieldNames);
}

async function printPart(
  { text, attachments = [] }: PrintedPart,
  { number, total, session }: PartPlace & { session: CommandSession },
): Promise<void> {
  const { isTTY, columns } = process.stdout;
  const rule = isTTY ? `── part ${number} of ${total} `.padEnd(columns, "─") : "";
  await printAndWait(`${number > 1 ? `${rule}\n` : ""}${text}${text.endsWith("\n") ? "" : "\n"}`);
  for (const path of await saveArtifacts(session.settings.artifactDir, attachments)) {
    diagnose(`attach to part ${number}: ${path}`);
  }
}

/** `part-001.md`, then its attachments as `part-001-diagram-1.png`. */
function filesOf(
  { text, attachments = [] }: PrintedPart,
  { number, total }: PartPlace,
): Unsealed[] {
  const stem = `part-${String(number).padStart(Math.max(3, String(total).length), "0")}`;
  const attached = attachments.map((each) => ({ ...each, name: `${stem}-${each.name}` }));
  return [textFile(`${stem}.md`, text), ...attached];
}

/** A loop over `part-*` would send an earlier run's files as if they were this run's. */
async function mentionStale(folder: string, written: number): Promise<void> {
  const present = await readdir(folder).catch(() => []);
  const stale = present.filter((name) => /^part-\d/.test(name)).length - written;
  if (stale > 0) diagnose(`${folder} also holds ${counted(stale, "part file")} from before.`);
}
