import process from "node:process";
import type { Command } from "commander";
import { DESTINATION_NAMES } from "../../../lib/destinations/destinations.ts";
import { refuse } from "../../../lib/input/input_error.ts";
import { parseInput } from "../../../lib/input/parse_input.ts";
import { maskRepairs } from "../../../lib/log/secret_masker.ts";
import { splitOptionsSchema } from "../../../lib/split/options.ts";
import { reasonOf } from "../../../lib/text/reason_of.ts";
import { EXIT } from "../../exit.ts";
import { makeFolder } from "../../files/write_files.ts";
import { duration } from "../../flags.ts";
import { withSecretFlags } from "../../messages/flags.ts";
import { secretsOf } from "../../messages/secrets.ts";
import { showParts, splitOptionsOf, withPartFlags } from "../../messages/show_parts.ts";
import { diagnose } from "../../output.ts";
import { withSendFlag } from "../../send/flags.ts";
import type { Act, CommandSession } from "../../session.ts";
import { prepareReport, type ReportFlags, type RunDisplay } from "./report/prepare_report.ts";
import { withCommandsStopped } from "./report/workflow_commands.ts";
import {
  type CommandExit,
  exitFields,
  type LoggedRun,
  PASSED_ON,
  runLogged,
} from "./run_logged.ts";
import { splitLog } from "./split_log.ts";

// As GitHub Actions runs a step whose shell is bash.
const SHELL = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c"];

/** `run`: a command's output as cleaned, fenced parts or as a report, and its exit as our own. */
export function define(command: Command, act: Act): void {
  const run = withPartFlags(command, DESTINATION_NAMES)
    .description("run a command, echo it to stderr, and print its cleaned log as fenced parts")
    .argument("<command...>", "the program and its arguments")
    .option("--shell", "the command is a script for bash")
    .option(
      "--timeout <duration>",
      "end the command and its children after 90s, 10m, 1h…",
      duration,
    )
    .option("--report", "give the outcome, then as much of the log as fits; --send implies it")
    .option("--title <text>", "what the report is called (default: the key, or the CI job)")
    .option(
      "--only-on-failure",
      "report nothing for a pass, and remove an earlier failure's comment",
    );
  withSecretFlags(withSendFlag(run, { takesOut: true }))
    .passThroughOptions()
    .action((words: string[], flags: ReportFlags) =>
      act((session) => runAndShow(words, { flags, session }))
    );
}

async function runAndShow(
  command: string[],
  { flags, session }: { flags: ReportFlags; session: CommandSession },
): Promise<number> {
  // A wrong flag is refused before the command has done anything.
  const secrets = secretsOf(flags, { likely: true });
  const reports = !!(flags.report || flags.send);
  const { show, onText } = reports
    ? prepareReport(command, { flags, session, secrets })
    : asParts({ flags, session });
  if (flags.out) await makeFolder(flags.out);

  const { encoding, detectSecrets, timeout: timeoutMs } = flags;
  const program = flags.shell ? [...SHELL, command.join(" ")] : command;
  const run = await runLogged(program, {
    secrets,
    detectSecrets,
    encoding,
    timeoutMs,
    reports,
    onText,
  });
  if (run.timedOut && !reports) diagnose("the command ran out of time, and was ended.");
  const ours = run.startFailure && !reports ? 0 : await showAndClose(run, show);
  endBySameSignal(run);
  return exitFields(run).exitCode || (flags.send ? 0 : ours);
}

function asParts({ flags, session }: { flags: ReportFlags; session: CommandSession }): RunDisplay {
  if (flags.title !== undefined || flags.onlyOnFailure) {
    refuse("", "--title and --only-on-failure need --send or --report.");
  }
  const options = { language: "text", ...splitOptionsOf(flags) };
  parseInput(splitOptionsSchema, options);
  const show: RunDisplay["show"] = async (run) => {
    const result = { ...exitFields(run), ...await splitLog(run.log, options) };
    result.repairs.unshift(...maskRepairs(run.masked));
    return withCommandsStopped(() => showParts(result, { flags, session }));
  };
  return { show };
}

/** A failure is reported and not thrown, so that the command's own exit code still comes first. */
async function showAndClose(run: LoggedRun, show: RunDisplay["show"]): Promise<number> {
  try {
    if (run.log.failure) throw run.log.failure;
    return await show(run);
  } catch (error) {
    diagnose(reasonOf(error));
    return EXIT.environment;
  } finally {
    await run.log.close();
  }
}

/**
 * A shell tells death by a signal from an exit code, and stops a loop on the former. Only a signal
 * that we pass on is ours to raise: SIGUSR1 opens Node's debugger, and SIGSEGV dumps our core.
 */
function endBySameSignal({ signal, timedOut }: CommandExit): void {
  if (!signal || timedOut || !PASSED_ON.includes(signal)) return;
  process.once("beforeExit", () => process.kill(process.pid, signal));
}
