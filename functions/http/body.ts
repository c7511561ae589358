import { pacer } from "../../lib/async/pacer.ts";
import { InputError } from "../../lib/input/input_error.ts";
import { parseJson } from "../../lib/input/parse_json.ts";
import { figure } from "../../lib/text/wording.ts";
import { Decoder, type DecoderOptions } from "../../lib/stream/decoder.ts";
import { readSavedText, textOf } from "../../lib/stream/text_of.ts";
import { type BudgetShare, FREE_BYTES } from "./byte_budget.ts";
import { watchClient } from "./client_watch.ts";
import { Problem } from "./problem.ts";
import { nextTurn } from "./turns.ts";

/** One mebibyte. */
export const MIB = 2 ** 20;

const MAX_SMALL_BYTES = 16_384;

/** What bounds an upload. */
export interface UploadLimits {
  maxBytes: number;
  /** How long it may go without a byte. */
  stallMs?: number;
  /** Is charged for the bytes as they arrive. Whoever made it releases them. */
  share?: BudgetShare;
  /** How many times a large body counts once it is whole, for the work on it. 1 by default. */
  weight?: number;
}

/** An upload under way, with the options that make a read keep to its limits. */
interface Upload {
  maxBytes: number;
  /** Aborts when the upload stalls. */
  signal: AbortSignal;
  /** To be given the bytes as they arrive, and waited for. */
  echo(bytes: Uint8Array): unknown;
  /** How many bytes have arrived. */
  received(): number;
  /** Stops the watch for a stall until the service has done this, since it is not reading meanwhile. */
  pauseFor(wait: Promise<void> | undefined): Promise<void> | undefined;
  /** To be called once reading is over, however it ended. */
  end(): void;
}

/** Refuses a body that is declared too large, unread, and starts the watch for a stall. */
function watchUpload(
  request: Request,
  { maxBytes, stallMs, share, weight = 1 }: UploadLimits,
): Upload {
  const declared = declaredLength(request);
  if (declared !== undefined && declared > maxBytes) {
    const sizes = `${figure(declared)} bytes, and the limit is ${figure(maxBytes)}`;
    throw new Problem("too-large", `The body has ${sizes}. Send it in smaller requests.`);
  }
  const stall = new AbortController();
  const client = watchClient(
    (howLittle) => stall.abort(new Problem("upload-stalled", `The client sent ${howLittle}.`)),
    { stallMs, share },
  );
  const pauseFor: Upload["pauseFor"] = (wait) => wait && client.pauseFor(wait);
  const expected = declared ?? maxBytes;
  let received = 0;
  // Bytes that have arrived already are read with no wait, so the work on them would run unbroken.
  const pace = isSmall(request) ? undefined : pacer(undefined, nextTurn);
  const echo = async ({ length }: Uint8Array): Promise<void> => {
    received += length;
    client.moved(length);
    const toCome = Math.max(0, expected - received) + workBytes(expected, weight);
    await pauseFor(share?.take(length, toCome));
    await pauseFor(pace?.());
  };
  const { signal } = stall;
  return { maxBytes, signal, echo, received: () => received, pauseFor, end: client.end };
}

/** A body's text as it arrives, and its upload. */
export type StreamedBody = Upload & { text: AsyncIterable<string> };

/** Starts to read a body as text. What can be refused with a status is refused at once. */
export function streamBody(request: Request, options: UploadLimits & DecoderOptions): StreamedBody {
  const upload = watchUpload(request, options);
  try {
    const defaultEncoding = charsetOf(request);
    return { ...upload, text: textOf(request.body, { ...options, ...upload, defaultEncoding }) };
  } catch (error) {
    upload.end();
    throw error;
  }
}

/** The whole body as text, in the encoding that its byte order mark or its charset names. */
export async function readBody(request: Request, limits: UploadLimits): Promise<string> {
  const defaultEncoding = charsetOf(request);
  const maxSmall = Math.min(MAX_SMALL_BYTES, limits.maxBytes);
  // Deno's stream round a body costs more than a whole small render.
  const whole = (declaredLength(request) ?? Infinity) <= maxSmall ? request.bytes() : undefined;
  // A small body has mostly come with its headers, and then there is no upload to watch.
  const arrived = whole && await Promise.race([whole, afterMicrotasks()]);
  if (arrived) return new Decoder({ defaultEncoding, errors: "strict" }).end(arrived);

  const { maxBytes, signal, echo, end } = watchUpload(request, limits);
  const source = whole ? inOnePiece(whole) : request.body;
  try {
    const { text } = await readSavedText(source, { defaultEncoding, maxBytes, signal, echo });
    const { share, weight = 1 } = limits;
    await share?.take(workBytes(share.held, weight), 0);
    return text;
  } finally {
    end();
  }
}

/** What a whole body is charged beyond its size. */
function workBytes(bytes: number, weight: number): number {
  return (weight - 1) * Math.max(0, bytes - FREE_BYTES);
}

/** Whether a request has a small body. It takes no turns, since it would wait behind the long jobs. */
export function isSmall(request: Request): boolean {
  return (declaredLength(request) ?? Infinity) <= MAX_SMALL_BYTES;
}

/** The body's length, if it is known: the server enforces a declared one, unless it is chunked. */
export function declaredLength({ headers }: Request): number | undefined {
  const length = Number(headers.get("content-length") ?? NaN);
  return length >= 0 && !headers.has("transfer-encoding") ? length : undefined;
}

/** Resolves after a promise that needs no I/O would, and before one that does. */
async function afterMicrotasks(): Promise<undefined> {
  for (let turn = 0; turn < 3; turn++) await undefined;
}

async function* inOnePiece(bytes: Promise<Uint8Array>): AsyncIterable<Uint8Array> {
  yield await bytes;
}

/** The body as JSON, whatever type it claims: curl's default is a form's. */
export async function readJson(request: Request, limits: UploadLimits): Promise<unknown> {
  try {
    return parseJson(await readBody(request, limits));
  } catch (error) {
    // A compressed body or a form is never valid JSON, so this is checked only on failure.
    assertUnwrapped(request);
    throw error;
  }
}

/** Refuses a compressed body or a form upload, whose wrapping would be taken for the text. */
export function assertUnwrapped({ headers }: Request): void {
  const refuse = (path: string, message: string): never => {
    throw new InputError([{ path, message }]);
  };
  if (/gzip|deflate|br|zstd|compress/i.test(headers.get("content-encoding") ?? "")) {
    refuse("Content-Encoding", "The body is compressed. Send it as it is.");
  }
  if (/^multipart\//i.test(headers.get("content-type") ?? "")) {
    refuse("Content-Type", "The body is a form. Send the file alone: curl --data-binary @FILE.");
  }
}

/** The charset in the request's content type, if it has one. */
function charsetOf(request: Request): string | undefined {
  return /;\s*charset="?([\w.:-]+)/i.exec(request.headers.get("content-type") ?? "")?.[1];
}
