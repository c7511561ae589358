import type { Sender } from "../../../../lib/deliver/sender.ts";
import { parseInput } from "../../../../lib/input/parse_input.ts";
import { maskRepairs, SecretMasker } from "../../../../lib/log/secret_masker.ts";
import { splitOptionsSchema } from "../../../../lib/split/options.ts";
import type { SecretFlags } from "../../../messages/secrets.ts";
import { type PartFlags, splitOptionsOf } from "../../../messages/show_parts.ts";
import { diagnose } from "../../../output.ts";
import type { SendFlags } from "../../../send/flags.ts";
import { lacksPullRequest, reportName } from "../../../send/pull_request.ts";
import { senderFor } from "../../../send/sender_for.ts";
import type { CommandSession } from "../../../session.ts";
import { exitFields, type LoggedRun, type RunOptions } from "../run_logged.ts";
import { composeReport, reportTarget } from "./compose_report.ts";
import { logReader } from "./log_excerpt.ts";
import { showReport } from "./show_report.ts";

/** The flags of `run`. */
export interface ReportFlags extends PartFlags, SecretFlags, Omit<SendFlags, "to"> {
  report?: boolean;
  shell?: boolean;
  /** In milliseconds. */
  timeout?: number;
  title?: string;
  onlyOnFailure?: boolean;
}

/** What follows a command's log, and shows the command once it has ended. */
export interface RunDisplay extends Pick<RunOptions, "onText"> {
  /** Gives the exit code for the showing. */
  show(run: LoggedRun): Promise<number>;
}

/** Prepares a report. A wrong flag or credential is refused now, before the command has run. */
export function prepareReport(
  command: string[],
  { flags, session, secrets }: { flags: ReportFlags; session: CommandSession; secrets: string[] },
): RunDisplay {
  // One workflow often runs for pushes too, and its command must run there.
  const hasNowhereToPost = flags.send === "github" && lacksPullRequest(flags);
  if (hasNowhereToPost) diagnose("this event has no pull request, so the report will be printed.");
  const senderOf = (words: string[], failed: boolean): Sender | undefined =>
    flags.send && !hasNowhereToPost
      ? senderFor(flags, { command: words, title: flags.title, failed })
      : undefined;
  const { language, ...options } = splitOptionsOf(flags);
  parseInput(splitOptionsSchema, { language });
  const target = reportTarget(
    {
      ...options,
      secrets,
      detectSecrets: flags.detectSecrets,
      ...hasNowhereToPost && { to: "github" },
    },
    senderOf(command, true),
  );

  const size = { maxRoom: target.limit * target.maxParts };
  // The log is read as it comes, since a job that is cancelled has only seconds left.
  let reader = logReader(size);

  const show: RunDisplay["show"] = async (run) => {
    if (run.announced.length > 0) {
      // Its earlier lines have been masked since.
      reader = logReader(size);
      for await (const text of run.log.read()) reader.push(text);
    }
    // Masking comes first, since quoting or cutting a secret would hide it from the search.
    const detect = flags.detectSecrets !== false && "log";
    const masker = new SecretMasker({ secrets: [...secrets, ...run.announced], detect });
    const words = command.map((word) => masker.mask(word));
    const name = masker.mask(reportName(flags) ?? "");
    const exit = exitFields(run);
    const report = await composeReport(
      {
        ...run,
        log: reader.end(),
        command: words,
        name,
        shell: flags.shell,
        timeoutMs: flags.timeout,
      },
      { target, language },
    );
    report.repairs.unshift(...maskRepairs(run.masked + masker.count));
    const sender = senderOf(words, exit.exitCode !== 0);
    const withheld = !!flags.onlyOnFailure && exit.exitCode === 0;
    return showReport({ ...exit, ...report }, { log: run.log, sender, withheld, flags, session });
  };
  return { show, onText: reader.push };
}
