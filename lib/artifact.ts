/** A finished file. */
export interface Artifact {
  name: string;
  mediaType: string;
  encoding: "utf-8" | "base64";
  content: string;
  /** The file's size, after decoding `content`. */
  bytes: number;
  /** In hex, over the file's bytes. */
  sha256: string;
}

/** A file that has not been measured and hashed yet. */
export type Unsealed = Omit<Artifact, "bytes" | "sha256">;

const encoder = new TextEncoder();

/** A text file, ready to be sealed. */
export function textFile(name: string, content: string, mediaType = "text/plain"): Unsealed {
  return { name, mediaType, encoding: "utf-8", content };
}

/**
 * The bytes of an artifact, as they belong in a file or an upload.
 *
 * @example
 * ```ts
 * import { artifactBytes, render } from "./mod.ts";
 *
 * const { artifacts } = await render({ form: "tree", content: { paths: ["src/a.ts"] } });
 * const files = artifacts.map((each) => new File([artifactBytes(each)], each.name));
 * ```
 */
export function artifactBytes(
  { encoding, content }: Pick<Artifact, "encoding" | "content">,
): Uint8Array<ArrayBuffer> {
  if (encoding === "utf-8") return encoder.encode(content);
  const binary = atob(content);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** SHA-256 in hex. */
export async function sha256(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  let hex = "";
  for (const byte of new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))) {
    hex += byte.toString(16).padStart(2, "0");
  }
  return hex;
}

/** Adds the size and the hash. */
export async function seal(file: Unsealed): Promise<Artifact> {
  const bytes = artifactBytes(file);
  return { ...file, bytes: bytes.length, sha256: await sha256(bytes) };
}
