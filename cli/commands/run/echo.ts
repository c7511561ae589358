import { Buffer } from "node:buffer";
import process from "node:process";
import { maskAroundColours } from "../../../lib/log/mask_around_colours.ts";
import { joinMasked, SecretMasker } from "../../../lib/log/secret_masker.ts";
import { secretPatterns } from "../../../lib/log/secret_patterns.ts";

/** Copies a command's output to standard error. */
interface Echo {
  write(bytes: Uint8Array): Promise<void>;
  end(options: { cutShort: boolean }): Promise<void>;
}

// A CI runner must read the value as it is, to hide it in later steps.
const ANNOUNCEMENT = /(?<=^|\n)(::add-mask::[^\n]*)/;

/**
 * Makes an echo of the exact bytes but for these secrets, so that colours, progress bars and other
 * encodings show as they would without us. Here a string holds one byte in each character.
 */
export function echoWithout(secrets: string[]): Echo {
  if (secrets.length === 0) return { write, end: () => Promise.resolve() };
  const bytesOf = (text: string, encoding: "utf8" | "utf16le"): string =>
    Buffer.from(text, encoding).toString("latin1");
  const search = new SecretMasker({});
  search.add([
    ...secretPatterns(secrets).map((pattern) => bytesOf(pattern, "utf8")),
    ...secrets.flatMap((secret) => [secret, bytesOf(secret, "utf16le")]),
  ]);
  const masker = maskAroundColours(search);
  const isRunner = !!process.env.GITHUB_ACTIONS;
  return {
    write(bytes) {
      const text = Buffer.from(bytes).toString("latin1");
      const pieces = (isRunner ? text.split(ANNOUNCEMENT) : [text]).flatMap((piece, index) =>
        index % 2 === 0 ? masker.push(piece) : [...masker.end(), piece]
      );
      return write(Buffer.from(joinMasked([...pieces, ...masker.releaseShort()]), "latin1"));
    },
    end: (options) => write(Buffer.from(joinMasked(masker.end(options)), "latin1")),
  };
}

function write(bytes: Uint8Array): Promise<void> {
  return new Promise((written) => process.stderr.write(bytes, () => written()));
}
