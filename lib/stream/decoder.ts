import { InputError } from "../input/input_error.ts";
import { quote } from "../input/wording.ts";

/** How bytes become text. */
export interface Decoding {
  /** Any label that `TextDecoder` knows. The default is `utf-8`. */
  encoding?: string;
  /** An invalid sequence becomes U+FFFD (`replace`, the default) or fails the read (`strict`). */
  errors?: "replace" | "strict";
}

/** A fresh decoder, or an `InputError` for options that name none. */
export function decoderFor(
  { encoding = "utf-8", errors = "replace" }: Decoding,
): InstanceType<typeof TextDecoder> {
  if (errors !== "replace" && errors !== "strict") {
    const message = `Expected one of "replace", "strict", but got ${quote(errors)}.`;
    throw new InputError([{ path: "errors", message }]);
  }
  try {
    return new TextDecoder(encoding, { fatal: errors === "strict" });
  } catch {
    const message = `Unknown encoding ${quote(encoding)}. ` +
      `Give a label such as "utf-8", "utf-16le", "latin1" or "shift_jis".`;
    throw new InputError([{ path: "encoding", message }]);
  }
}
