import { z } from "zod";
import { InputError } from "../input/input_error.ts";
import { parseInput } from "../input/parse_input.ts";
import { type Finding, type Verdict, verdict } from "../result.ts";
import { type SplitOptions, splitOptionsSchema } from "../split/options.ts";
import type { Part } from "../split/part.ts";
import { Splitter } from "../split/splitter.ts";
import { type CleanLogOptions, logCleaner, maskerFor } from "./clean_log_stream.ts";
import { callbackSchema, deliveryShape } from "./delivery_queue.ts";
import { drain, type ReadOptions } from "./drain.ts";
import { Outbox, type OutboxOptions, type RelayedPart } from "./outbox.ts";
import type { Source } from "./source.ts";
import { reasonOf, StreamError } from "./stream_error.ts";
import { waitSchema } from "./wait.ts";

export type { RelayedPart };

/** How to read the source, how to cut it, and where its parts go. */
export interface RelayOptions<Handle = unknown>
  extends SplitOptions, CleanLogOptions, ReadOptions, OutboxOptions<Handle> {
  /** After a failed delivery, how long to read on into `undelivered`; 30,000 by default. */
  salvageMs?: number;
}

/** The verdict on a relayed text, and what became of its parts. */
export interface RelayResult<Handle = unknown> extends Verdict {
  delivered: RelayedPart<Handle>[];
  /** In order, starting with the part that failed. */
  undelivered: RelayedPart<Handle>[];
}

// An endless source could outrun `salvageMs`.
const MOST_SALVAGED = 16 * 2 ** 20;

const SOURCE_CANCELLED: Finding = {
  code: "source-cancelled",
  message: "The source had not ended when the relay gave up, so the rest of it was not read.",
};

const checkedByItsReader = z.unknown().optional();

const optionsSchema = splitOptionsSchema.extend({
  ...deliveryShape,
  edit: callbackSchema.optional(),
  editIntervalMs: waitSchema.optional(),
  salvageMs: waitSchema.default(30_000),
  secrets: checkedByItsReader,
  encoding: checkedByItsReader,
  errors: checkedByItsReader,
  maxBytes: checkedByItsReader,
  echo: checkedByItsReader,
}).refine(({ header, edit }) => !(header && edit), {
  path: ["header"],
  error: "A message that is edited has no header. Remove header or edit.",
});

/**
 * Delivers a live stream of bytes or strings as messages, each once it is sealed. They end up as
 * the parts that `split` gives for the whole. With `language` the source is a log, and is cleaned
 * and fenced. Only invalid input rejects: any other failure is a `not-ready` result.
 *
 * @example
 * ```ts
 * import { relay } from "../mod.ts";
 *
 * const answer = ReadableStream.from(["All 12 tests ", "passed."]);
 * const { status } = await relay(answer, { to: "discord", send: (text) => console.log(text) });
 * ```
 */
export async function relay<Handle>(
  source: Source<Uint8Array | string> | null,
  options: RelayOptions<Handle>,
): Promise<RelayResult<Handle>> {
  // A stream to echo to may be a tangle of references, which validation would refuse to walk.
  const { value: settings, warnings } = parseInput(optionsSchema, { ...options, echo: undefined });
  const filter = settings.language === undefined ? maskerFor(options) : logCleaner(options);
  const splitter = new Splitter(settings, { warnings });

  const giveUp = new AbortController();
  let salvage: { timer: ReturnType<typeof setTimeout>; size: number } | undefined;
  let reading = true;
  const { maxRetries, editIntervalMs } = settings;
  const outbox = new Outbox({ ...options, maxRetries, editIntervalMs }, {
    preview: () => splitter.preview(),
    onStopped() {
      if (reading) {
        salvage ??= { timer: setTimeout(() => giveUp.abort(), settings.salvageMs), size: 0 };
      }
    },
  });
  const onText = (text: string): Promise<void> => {
    const added = outbox.add(texts(splitter.push(filter.push(text))));
    if (splitter.failed || (salvage && (salvage.size += text.length) > MOST_SALVAGED)) {
      giveUp.abort();
    }
    return added;
  };

  const signal = AbortSignal.any([giveUp.signal, ...options.signal ? [options.signal] : []]);
  const stopped = await drain(source, {
    ...options,
    signal,
    capture: false,
    acceptStrings: true,
    onText,
  })
    .then(() => undefined, (error: unknown) => ({ error }));
  reading = false;
  clearTimeout(salvage?.timer);

  const rest = filter.end({ cutShort: stopped !== undefined });
  await outbox.close(texts([...splitter.push(rest), ...splitter.close()]));
  if (stopped?.error instanceof InputError) throw stopped.error;

  const { delivered, undelivered, queue: { failure } } = outbox;
  const split = splitter.verdict();
  const defects = options.signal?.aborted && (stopped || failure)
    ? [{ code: "aborted", message: `The relay was aborted. ${STILL_TO_SEND}` }]
    : [
      ...failure ? [deliveryDefect(failure.cause)] : [],
      ...stopped
        ? [giveUp.signal.aborted ? { ...SOURCE_CANCELLED } : readDefect(stopped.error)]
        : [],
    ];
  const report = {
    ...split,
    checks: [...split.checks, "delivered"],
    environment: split.evidence.environment,
  };
  return {
    ...verdict({ ...report, defects: [...split.defects, ...defects] }),
    delivered,
    undelivered,
  };
}

const STILL_TO_SEND = "The parts still to send are under `undelivered`, in order.";

function deliveryDefect(cause: unknown): Finding {
  const message = `Delivery stopped: ${reasonOf(cause).replace(/\.$/, "")}. ${STILL_TO_SEND}`;
  return { code: "delivery-failed", message };
}

function readDefect(error: unknown): Finding {
  if (error instanceof StreamError) return { code: error.code, message: error.message };
  return { code: "echo-failed", message: `The echo failed: ${reasonOf(error)}` };
}

function texts(parts: Part[]): string[] {
  return parts.map(({ text }) => text);
}
