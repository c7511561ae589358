import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import type { ComposeResult } from "../../../../lib/compose/compose.ts";
import { deliver } from "../../../../lib/deliver/deliver.ts";
import { numberedMessages } from "../../../../lib/deliver/messages.ts";
import { type Sender, takesPictures } from "../../../../lib/deliver/sender.ts";
import { seal, textFile } from "../../../../lib/result/artifact.ts";
import { reasonOf } from "../../../../lib/text/reason_of.ts";
import { EXIT } from "../../../exit.ts";
import { describeSystemError } from "../../../files/system_error.ts";
import { makeFolder, writeWhole } from "../../../files/write_files.ts";
import { type PartFlags, showParts } from "../../../messages/show_parts.ts";
import { diagnose } from "../../../output.ts";
import { isOutdated, showDelivery, unsentParts } from "../../../send/delivery.ts";
import type { CommandSession } from "../../../session.ts";
import type { LogStore } from "../log_store.ts";
import { withCommandsStopped } from "./workflow_commands.ts";

/** Where a report goes, and the log that it was made from. */
interface ReportShowing {
  log: LogStore;
  sender: Sender | undefined;
  /** Whether the report is not wanted, since the command passed. */
  withheld: boolean;
  flags: PartFlags;
  session: CommandSession;
}

// Discord takes 10 MiB with the rest of the request, and the other chats more.
const MAX_ATTACHED_BYTES = 8 * 2 ** 20;

/** Saves the whole log, and then prints the report or posts it. Gives the exit code for that. */
export async function showReport(
  report: ComposeResult,
  { log, sender, withheld, flags, session }: ReportShowing,
): Promise<number> {
  // A report is worth posting even where nothing can be saved.
  const logFile = await saveLog(log, { flags, session })
    .catch((error) => void diagnose(reasonOf(error)));
  if (logFile) diagnose(`the whole log is in ${logFile}`);
  const result = { ...report, logFile };
  if (withheld) {
    // With nothing sent, finishing removes the comment on an earlier failure.
    try {
      await sender?.finish?.();
    } catch (error) {
      diagnose(reasonOf(error));
    }
    if (!flags.json) return EXIT.ready;
  }
  if (!sender || withheld || report.status !== "ready") {
    return withCommandsStopped(() => showParts(result, { flags, session }));
  }

  const isShortened = report.warnings.some(({ code }) => code === "lines-omitted");
  if (logFile && isShortened && takesPictures(sender)) await attachLog(report, logFile);
  const { parts, ...composed } = result;
  const delivery = await deliver(numberedMessages(parts), { sender });
  // In place, since a copy would lack the cause.
  Object.assign(delivery, composed, {
    status: delivery.status,
    defects: delivery.defects,
    checks: [...composed.checks, ...delivery.checks],
    warnings: [...composed.warnings, ...delivery.warnings],
  });
  const show = (): Promise<number> => showDelivery(delivery, { flags, session });
  const isUnsent = unsentParts(delivery).length > 0;
  if (isUnsent && !isOutdated(delivery) && process.env.GITHUB_ACTIONS) {
    // The step may pass, so this puts the failure on the run's page.
    process.stderr.write("::warning title=Show Me::The report was not posted. The log says why.\n");
  }
  return isUnsent || flags.json ? withCommandsStopped(show) : show();
}

/** Attaches the whole log to the report's last part, unless it is too large to post. */
async function attachLog({ parts }: ComposeResult, logFile: string): Promise<void> {
  if ((await stat(logFile)).size > MAX_ATTACHED_BYTES) return;
  parts.at(-1)!.attachments.push(seal(textFile("log.txt", await readFile(logFile, "utf8"))));
}

/** The artifact folder is shared, so there each log has a name of its own. */
async function saveLog(
  log: LogStore,
  { flags: { out }, session }: Pick<ReportShowing, "flags" | "session">,
): Promise<string> {
  const folder = out ?? session.settings.artifactDir;
  const path = join(folder, out ? "log.txt" : `log-${crypto.randomUUID().slice(0, 8)}.txt`);
  await makeFolder(folder);
  await writeWhole(path, log.readRaw()).catch((error) => {
    throw new Error(`Cannot save the log in ${path}: ${describeSystemError(error)}.`);
  });
  return path;
}
