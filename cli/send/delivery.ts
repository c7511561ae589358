import process from "node:process";
import type { ComposeRequest } from "../../lib/compose/compose.ts";
import { deliver } from "../../lib/deliver/deliver.ts";
import type { RelayResult } from "../../lib/deliver/relay_result.ts";
import type { Sender } from "../../lib/deliver/sender.ts";
import { NewerRunError } from "../../lib/senders/github_run.ts";
import { counted } from "../../lib/text/wording.ts";
import { EXIT } from "../exit.ts";
import { conclude, diagnose, printAndWait, printJson } from "../output.ts";
import { type CommandSession, offScreenHost } from "../session.ts";

/** Where a command's messages go, and how it reports. */
export interface Sending {
  sender: Sender;
  flags: { json?: boolean };
  session: CommandSession;
}

/** Composes a request for a sender, and posts it. */
export function sendRequest(
  { items, ...options }: ComposeRequest,
  { sender, session }: Sending,
): Promise<RelayResult> {
  return deliver(items, { ...options, sender, host: offScreenHost(session) });
}

/** Reports a delivery, and prints what was not sent so that it is not lost. Gives the exit code. */
export async function showDelivery(
  result: RelayResult,
  { flags, session }: Omit<Sending, "sender">,
): Promise<number> {
  const { delivered, undelivered } = result;
  const unsent = unsentParts(result);
  if (flags.json) printJson(result);
  else await printAndWait(unsent.map(({ text }) => `${text.trimEnd()}\n`).join("\n"));
  if (isOutdated(result)) {
    diagnose(result.cause.message);
    return EXIT.ready;
  }
  const code = conclude(result, session.fieldNames);
  if (undelivered[0]?.mayHaveArrived) {
    diagnose("the post that failed may have arrived all the same.");
  }
  const withoutFiles = undelivered.filter(({ textDelivered }) => textDelivered);
  const sent = new Set([...delivered, ...withoutFiles].map(({ index }) => index)).size;
  const rest = unsent.length === 0
    ? ""
    : ` The rest is ${flags.json ? "under undelivered" : "on standard output"}.`;
  if (code === EXIT.ready && sent === 0) diagnose("there was nothing to send.");
  else if (process.stderr.isTTY || code !== EXIT.ready) {
    diagnose(`sent ${counted(sent, "message")}.${rest}`);
  }
  const failed = result.defects.some(({ code }) =>
    ["delivery-failed", "upload-refused"].includes(code)
  );
  return failed ? EXIT.environment : code;
}

/** Returns the parts whose text was not posted. Others may only lack their files. */
export function unsentParts({ undelivered }: RelayResult): RelayResult["undelivered"] {
  return undelivered.filter(({ textDelivered }) => !textDelivered);
}

/** Whether nothing was posted because a later run of the workflow has commented, which is no fault. */
export function isOutdated(result: RelayResult): result is RelayResult & { cause: NewerRunError } {
  return result.cause instanceof NewerRunError;
}
