// deno task smoke URL
import { settingsOrExit } from "../serve.ts";
import { runSmoke } from "./run_smoke.ts";

const { smokeUrl, apiToken } = settingsOrExit();
const [url = smokeUrl] = Deno.args;
if (!url || !/^https?:\/\/./.test(url)) {
  console.error("Give the service's URL, such as: deno task smoke http://127.0.0.1:8000");
  Deno.exit(2);
}

for (const { check, durationMs, failure } of await runSmoke({ url, token: apiToken })) {
  const outcome = failure ? `FAILED  ${failure}` : "ok";
  console.log(`${check.padEnd(16)}${String(durationMs).padStart(6)} ms  ${outcome}`);
  if (failure) Deno.exitCode = 1;
}
