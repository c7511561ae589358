import process from "node:process";
import * as z from "zod";
import { columnsSchema } from "../../../lib/forms/request.ts";
import { parseInput } from "../../../lib/input/parse_input.ts";
import { EXIT, NO_INPUT } from "../../exit.ts";
import { ITEM_FIELDS, nameAfterInput } from "../../field_names.ts";
import { type InputFlags, statsOf, STDIN, textToShow } from "../../files/read_input.ts";
import { conclude } from "../../output.ts";
import type { CommandSession } from "../../session.ts";
import { type ColourFlags, showsColour } from "../../terminal/colour.ts";
import { PagedOutput, type PagerFlags } from "../../terminal/paged_output.ts";
import { batchesOf } from "./batches.ts";
import { viewerFor } from "./viewer_for.ts";

/** The flags of `view`. `implied` says that the user typed no command. */
export interface ViewFlags extends InputFlags, ColourFlags, PagerFlags {
  columns?: number;
  language?: string;
  implied?: boolean;
}

const DEFAULT_COLUMNS = 80;
// Text that has waited this long to fill the screen is being written as we read, as by a model.
const SLOW_MS = 200;

/** Shows a file or standard input as it arrives. Gives the exit code. */
export async function showView(
  file: string,
  { flags, session }: { flags: ViewFlags; session: CommandSession },
): Promise<number> {
  const terminalColumns = flags.columns ?? session.host.terminalColumns ?? DEFAULT_COLUMNS;
  parseInput(z.object({ terminalColumns: columnsSchema }), { terminalColumns });
  nameAfterInput(session.fieldNames, { file, fields: [...ITEM_FIELDS, "content.patch"] });
  const output = new PagedOutput(flags);
  const finished = new AbortController();
  const signal = AbortSignal.any([output.readerLeft, finished.signal]);
  const viewer = await viewerFor({ file, language: flags.language }, {
    columns: terminalColumns,
    colour: showsColour(flags),
    host: { ...session.host, signal },
  });
  const input = textToShow(file, { ...flags, signal });
  const live = statsOf(file)?.isFile() === false;

  let isEmpty = true;
  let waitedMs = 0;
  let since: number | undefined;
  try {
    for await (const batch of batchesOf(input.chunks, { live })) {
      isEmpty &&= batch.text === "";
      if (since) waitedMs += Date.now() - since;
      for await (const text of viewer.show(batch)) {
        await output.write(text);
        signal.throwIfAborted();
      }
      if (viewer.findings().defects.length > 0) break;
      if (!batch.isLast && waitedMs > SLOW_MS) await output.release({ paged: !!viewer.isHistory });
      since = Date.now();
    }
  } catch (error) {
    if (!output.readerLeft.aborted) throw error;
    return EXIT.ready;
  } finally {
    // A read that is still waiting would keep the command alive.
    finished.abort();
    if (file === STDIN) process.stdin.destroy();
    await output.end();
  }
  // A script's standard input may be an empty pipe, which is no request to view anything. On a
  // terminal it is a `git diff` with no changes, or the like.
  if (isEmpty && flags.implied && !process.stdout.isTTY) return NO_INPUT;
  const { warnings, defects } = viewer.findings();
  const status = defects.length > 0 ? "not-ready" : "ready";
  // Someone who is reading has no use for a list of repairs.
  const all = [...input.warnings, ...warnings];
  return conclude({ status, repairs: [], warnings: all, defects }, session.fieldNames);
}
