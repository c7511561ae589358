import { reasonOf } from "../lib/stream/stream_error.ts";

const FAULTS: Record<string, string> = {
  EACCES: "permission denied",
  EEXIST: "a file has that name",
  EISDIR: "it is a folder",
  ENOENT: "not found",
  ENOTDIR: "a file stands where its path needs a folder",
};

/** Why the system refused a file, folder or program, in words that can follow a colon. */
export function faultOf(error: unknown): string {
  return FAULTS[Object(error).code] ?? reasonOf(error);
}
