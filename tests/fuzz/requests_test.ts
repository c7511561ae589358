import assert from "node:assert/strict";
import { fuzzRequests } from "./requests.ts";

Deno.test("a damaged request gives a result or an InputError", async () => {
  const outcomes = await fuzzRequests({ seed: 1, runs: 1500 });
  assert(Object.values(outcomes).every((count) => count > 50), JSON.stringify(outcomes));
});
