import { createReadStream, fstatSync, readFileSync, type Stats, statSync } from "node:fs";
import process from "node:process";
import { Argument, Option } from "commander";
import { InputError } from "../../lib/input/input_error.ts";
import type { Warning } from "../../lib/result/verdict.ts";
import { Decoder } from "../../lib/stream/decoder.ts";
import { StreamError } from "../../lib/stream/stream_error.ts";
import { readSavedText, type SavedText, textOf } from "../../lib/stream/text_of.ts";
import { counted, figure } from "../../lib/text/wording.ts";
import { describeSystemError } from "./system_error.ts";

/** The flag of every command that reads text. */
export interface InputFlags {
  encoding?: string;
}

/** Stands for standard input where a file is expected. */
export const STDIN = "-";

/** The file that a command reads. */
export const fileArgument: Argument = new Argument(
  "[file]",
  "the file to read, or standard input without one",
);

/** `--encoding`. */
export const encodingOption = new Option(
  "--encoding <name>",
  "encoding of input that has no byte order mark (default: utf-8)",
).argParser(knownEncoding);

/** The most input that a command holds at once: half of what a JavaScript string can. */
export const MAX_BYTES = 256 * 2 ** 20;

const SMALL_BYTES = 2 ** 16;
// Binary formats have a NUL this early. A later one may be in a line of a patch, and is shown by name.
const BINARY_START = 64;

const HOLDS_NUL = "Holds NUL bytes, so it is binary, or UTF-16 with no byte order mark. " +
  "For the latter, add --encoding utf-16le.";

/** How to read text that is used as it arrives. */
interface StreamFlags extends InputFlags {
  /** A log may have a stray byte after its start, and NULs may separate a list's entries. */
  kind?: "log" | "list";
  signal?: AbortSignal;
}

/** What messages call a file argument. */
export function inputName(file: string): string {
  return file === STDIN ? "standard input" : file;
}

/** What the system knows of a file, or of the one that is redirected in. A pipe's size is 0. */
export function statsOf(file: string): Stats | undefined {
  try {
    return file === STDIN ? fstatSync(0) : statSync(file);
  } catch {
    // Reading it will say what is wrong.
  }
}

/** Reads a file or standard input as text, or says why it is not text. */
export async function readInput(
  file: string,
  { encoding }: InputFlags,
): Promise<SavedText> {
  const size = statsOf(file)?.size ?? 0;
  if (size > MAX_BYTES) {
    throw refusal(file, `Has ${counted(size, "byte")}, and the limit is ${figure(MAX_BYTES)}.`);
  }
  const options = { defaultEncoding: encoding, maxBytes: MAX_BYTES };
  const saved = await readSavedText(open(file), options).catch((error) => {
    throw explained(error, file);
  });
  if (!saved.text.includes("\0")) return saved;
  throw refusal(file, HOLDS_NUL);
}

/** The same for text that is used as it arrives. */
export async function* inputText(
  file: string,
  { encoding, kind, signal }: StreamFlags,
): AsyncGenerator<string> {
  const options = {
    defaultEncoding: encoding,
    errors: kind === "log" ? "replace" : "strict",
    signal,
  } as const;
  let checksNul = true;
  try {
    for await (const text of textOf(open(file), options)) {
      const isBinary = checksNul && text.includes("\0") &&
        !(kind === "list" && isNulSeparated(text));
      if (isBinary) throw refusal(file, HOLDS_NUL);
      checksNul = kind === undefined;
      yield text;
    }
  } catch (error) {
    throw explained(error, file);
  }
}

/** Text for a person to read, and a warning if some of its bytes had to be shown as U+FFFD. */
export function textToShow(
  file: string,
  { encoding, signal, maxBytes }: InputFlags & { signal?: AbortSignal; maxBytes?: number },
): { chunks: AsyncGenerator<string>; warnings: Warning[] } {
  const warnings: Warning[] = [];
  const strict = new Decoder({ defaultEncoding: encoding, errors: "strict" });
  const check = (bytes?: Uint8Array): void => {
    try {
      if (warnings.length === 0) strict.push(bytes ?? new Uint8Array(), { last: !bytes });
    } catch {
      const message = `Some bytes are not valid ${strict.encoding}, and show as \ufffd. ` +
        "If all the text has another encoding, name it, such as --encoding windows-1252.";
      warnings.push({ code: "input-normalised", message });
    }
  };
  async function* chunks(): AsyncGenerator<string> {
    const options = { defaultEncoding: encoding, signal, maxBytes, echo: check };
    let start = "";
    try {
      for await (const text of textOf(open(file), options)) {
        start += text.slice(0, BINARY_START - start.length);
        if (start.includes("\0")) throw refusal(file, HOLDS_NUL);
        yield text;
      }
    } catch (error) {
      throw explained(error, file);
    }
    check();
  }
  return { chunks: chunks(), warnings };
}

function knownEncoding(encoding: string): string {
  try {
    return new Decoder({ encoding }).encoding;
  } catch (error) {
    throw new InputError([{ ...(error as InputError).issues[0]!, path: "--encoding" }]);
  }
}

function open(file: string): AsyncIterable<Uint8Array> {
  if (file === STDIN && process.stdin.isTTY) throw refusal(file, "Give a file, or pipe text in.");
  if (file === STDIN) return process.stdin;
  const size = statsOf(file)?.size ?? 0;
  // Node's file streams take longer to load than a small file takes to show.
  return size > 0 && size <= SMALL_BYTES ? readAtOnce(file) : createReadStream(file);
}

async function* readAtOnce(file: string): AsyncGenerator<Uint8Array> {
  yield readFileSync(file);
}

function explained(error: unknown, file: string): unknown {
  return error instanceof StreamError ? refusal(file, explain(error)) : error;
}

function refusal(file: string, message: string): InputError {
  return new InputError([{ path: inputName(file), message }]);
}

/** A list has no empty entry, and is not all single characters, as UTF-16 would seem to be. */
function isNulSeparated(text: string): boolean {
  return !/^\0|\0\0/.test(text) && /[^\0]{2}/.test(text);
}

function explain({ code, cause, message }: StreamError): string {
  if (code === "too-large") return message;
  if (code !== "invalid-bytes") return `Cannot read it: ${describeSystemError(cause)}.`;
  return "This is a binary file, or text in another encoding. " +
    "If it is text, name the encoding, such as --encoding windows-1252.";
}
