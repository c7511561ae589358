import process from "node:process";
import { watchedRelay } from "../../../lib/deliver/relay.ts";
import type { RelayResult } from "../../../lib/deliver/relay_result.ts";
import { SecretMasker } from "../../../lib/log/secret_masker.ts";
import { reasonOf } from "../../../lib/text/reason_of.ts";
import { ITEM_FIELDS, nameAfterInput } from "../../field_names.ts";
import { inputText, readInput, STDIN } from "../../files/read_input.ts";
import {
  type ComposeFlags,
  composeInput,
  composeOptionsOf,
  withInputFindings,
} from "../../messages/compose_input.ts";
import { diagnose } from "../../output.ts";
import { type Sending, sendRequest } from "../../send/delivery.ts";
import { offScreenHost } from "../../session.ts";

// Longer than a model pauses, so that only a slow log is posted in pieces.
const QUIET_MS = 3_000;
// Input that ends this soon after a failure needs no word before the result.
const NOTICE_MS = 1_000;

/** `compose --send`: relays standard input as it comes, and delivers anything else once it is read. */
export async function sendComposed(
  file: string,
  sending: Sending & { flags: ComposeFlags },
): Promise<RelayResult> {
  const { sender, flags, session } = sending;
  const stdin = file === STDIN && canRelay(flags) ? await startStdin(flags) : undefined;
  if (!stdin || stdin.mayBeRequest) {
    const text = stdin
      ? (await Array.fromAsync(stdin.all)).join("")
      : (await readInput(file, flags)).text;
    const input = composeInput(text, { file, flags, names: session.fieldNames });
    return withInputFindings(await sendRequest(input.request, sending), input);
  }
  nameAfterInput(session.fieldNames, { file, fields: ITEM_FIELDS });
  const options = composeOptionsOf(flags);
  let notice: ReturnType<typeof setTimeout> | undefined;
  const onFailure = (cause: unknown): void => {
    const reason = new SecretMasker(options).mask(reasonOf(cause)).replace(/\.$/, "");
    const message =
      `delivery stopped: ${reason}. Reading on for a while, to print what is not sent.`;
    notice = setTimeout(() => diagnose(message), NOTICE_MS);
  };
  try {
    return await watchedRelay(stdin.all, {
      ...options,
      language: flags.language,
      sender,
      host: offScreenHost(session),
      quietMs: QUIET_MS,
    }, { onFailure });
  } finally {
    clearTimeout(notice);
    // If the relay has given up, a read that is still waiting would keep the command alive.
    process.stdin.destroy();
  }
}

/** Whether these flags let input be posted as it comes. A relay cleans only code. */
function canRelay({ label, overflow, clean, language }: ComposeFlags): boolean {
  return label === undefined && overflow === undefined && (!clean || language !== undefined);
}

/** Reads standard input up to its first visible character. `all` still gives the whole text. */
async function startStdin(
  { encoding, language }: ComposeFlags,
): Promise<{ mayBeRequest: boolean; all: AsyncIterable<string> }> {
  const log = language !== undefined;
  const text = inputText(STDIN, { encoding, kind: log ? "log" : undefined });
  let start = "";
  for (let next; !(next = await text.next()).done;) {
    start += next.value;
    if (/\S/.test(next.value)) break;
  }
  async function* all(): AsyncIterable<string> {
    yield start;
    yield* text;
  }
  return { mayBeRequest: !log && /^\s*\{/.test(start), all: all() };
}
