import { consumeStream } from "../lib/stream/consume_stream.ts";
import type { Source } from "../lib/stream/source.ts";

/** Text as it was saved. */
export interface SavedText {
  /** Without its byte order mark. */
  text: string;
  encoding: string;
  hadMark: boolean;
}

/** How to read saved text. */
export interface ReadTextOptions {
  /** For text with no byte order mark; UTF-8 by default. */
  encoding?: string;
  maxBytes?: number;
  signal?: AbortSignal;
  /** Called whenever bytes arrive. */
  onProgress?(): void;
}

const MARKS = { "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };

/**
 * Reads a whole body or file in the encoding that its byte order mark names, as PowerShell writes
 * UTF-16 without being asked. Invalid bytes fail the read: they are never replaced.
 */
export async function readText(
  source: Source<Uint8Array> | null,
  { encoding = "utf-8", onProgress, ...options }: ReadTextOptions = {},
): Promise<SavedText> {
  const chunks: Uint8Array[] = [];
  const echo = (bytes: Uint8Array): void => {
    chunks.push(new Uint8Array(bytes));
    onProgress?.();
  };
  await consumeStream(source, { ...options, capture: false, echo });

  const head = chunks.slice(0, 3).flatMap((chunk) => [...chunk.subarray(0, 3)]);
  const [marked] = Object.entries(MARKS).find(([, mark]) => mark.every((b, i) => b === head[i])) ??
    [];
  const saved = { encoding: marked ?? encoding, hadMark: marked !== undefined };
  const text = await consumeStream(replay(chunks), { encoding: saved.encoding, errors: "strict" });
  return { text, ...saved };
}

async function* replay(chunks: Uint8Array[]): AsyncIterable<Uint8Array> {
  yield* chunks;
}
