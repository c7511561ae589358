import assert from "node:assert/strict";
import { InputError } from "../lib/input/input_error.ts";

/** Asserts that the call throws an `InputError` whose first issue is at this path and says this. */
export async function assertRefused(
  call: () => unknown,
  { path, message }: { path: string; message: RegExp },
): Promise<void> {
  await assert.rejects(async () => await call(), (error) => {
    assert(error instanceof InputError, error);
    assert.equal(error.issues[0].path, path);
    assert.match(error.issues[0].message, message);
    return true;
  });
}
