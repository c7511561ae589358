import process from "node:process";
import { inProcessHost } from "../functions/mermaid/in_process_host.ts";
import type { WorkerProcess } from "../functions/mermaid/worker/start_worker.ts";
import { readSettings, type Settings } from "../functions/settings.ts";
import type { Host } from "../lib/forms/host.ts";
import { remoteMermaid } from "../lib/forms/mermaid/remote.ts";
import type { FieldNames } from "./field_names.ts";
import { diagnose } from "./output.ts";
import { outputWidth } from "./terminal/width.ts";

/** What one run of the command works with. */
export interface CommandSession {
  settings: Settings;
  host: Host;
  /** What the user calls each field of the request. A subcommand adds its inputs. */
  fieldNames: FieldNames;
  /** Ends the browser, if one was started. */
  close(): Promise<void>;
}

/** Runs a subcommand's work in a session, and takes its exit code. */
export type Act = (work: (session: CommandSession) => number | Promise<number>) => Promise<void>;

/** Reads the settings and builds the host. The limits are at their highest unless set otherwise. */
export function openSession(
  fieldNames: FieldNames = new Map(),
  { quiet = false, startedWorker }: { quiet?: boolean; startedWorker?: WorkerProcess } = {},
): CommandSession {
  // The command opens no port, and a PORT that is meant for another program must not stop it.
  const settings = readSettings({ ...process.env, PORT: undefined });
  const { mermaidUrl: url, mermaidToken: token, chromiumBin, limitScale = 10 } = settings;
  const local = inProcessHost({
    startedWorker,
    executablePath: chromiumBin,
    onStart() {
      if (process.stderr.isTTY && !quiet) diagnose("starting a browser to check the diagram…");
    },
  });
  const mermaid = url && token ? remoteMermaid({ url, token }) : local;
  return {
    settings,
    host: { ...outputWidth(settings.terminalColumns), limitScale, mermaid },
    fieldNames,
    close: () => local.close(),
  };
}

/** Gives the session's host the libraries that the settings name. Throws if one is broken. */
export async function addLibraries({ host, settings }: CommandSession): Promise<void> {
  if (settings.libraryModules.length === 0) return;
  const { loadLibraries } = await import("../functions/libraries.ts");
  host.libraries = await loadLibraries(settings.libraryModules);
}

/** The host for output that is shown elsewhere, where this terminal's width is no guide. */
export function offScreenHost({ host, settings }: CommandSession): Host {
  return { ...host, terminalColumns: settings.terminalColumns, columnsMeasured: false };
}
