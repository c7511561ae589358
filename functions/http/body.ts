import { parseJson } from "../../lib/input/parse_json.ts";
import { figure } from "../../lib/input/wording.ts";
import { readText } from "../read_text.ts";
import { Problem } from "./problem.ts";

/** One mebibyte. */
export const MIB = 2 ** 20;

/** What bounds an upload. */
export interface UploadLimits {
  maxBytes: number;
  /** How long it may go without a byte; 30 s by default. */
  stallMs?: number;
}

/** An upload under way, with the options that hold the drain to its limits. */
export interface Upload {
  maxBytes: number;
  /** Aborts when the upload stalls. */
  signal: AbortSignal;
  /** To be called whenever bytes arrive. */
  onProgress(): void;
  /** To be called once reading is over, however it ended. */
  end(): void;
}

/** Refuses a body that is declared too large, unread, and starts the watch for a stall. */
export function watchUpload(
  request: Request,
  { maxBytes, stallMs = 30_000 }: UploadLimits,
): Upload {
  const declared = Number(request.headers.get("content-length"));
  if (declared > maxBytes) {
    const sizes = `${figure(declared)} bytes, and the limit is ${figure(maxBytes)}`;
    throw new Problem("too-large", `The body has ${sizes}. Send it in smaller requests.`);
  }
  const stall = new AbortController();
  const giveUp = (): void =>
    stall.abort(new Problem("upload-stalled", `No bytes came for ${stallMs / 1000} s. Try again.`));
  let timer = setTimeout(giveUp, stallMs);
  const end = (): void => clearTimeout(timer);
  const onProgress = (): void => {
    end();
    timer = setTimeout(giveUp, stallMs);
  };
  return { maxBytes, signal: stall.signal, onProgress, end };
}

/** The whole body as text, in the encoding that its byte order mark or its charset names. */
export async function readBody(request: Request, limits: UploadLimits): Promise<string> {
  const { end, ...upload } = watchUpload(request, limits);
  try {
    return (await readText(request.body, { ...upload, encoding: charsetOf(request) })).text;
  } finally {
    end();
  }
}

/** The body as JSON, whatever type it claims: curl's default is a form's. */
export async function readJson(request: Request, limits: UploadLimits): Promise<unknown> {
  return parseJson(await readBody(request, limits));
}

/** The charset in the request's content type, if it has one. */
export function charsetOf(request: Request): string | undefined {
  return /;\s*charset="?([\w.:-]+)/i.exec(request.headers.get("content-type") ?? "")?.[1];
}
