import type { Log } from "../http/trace.ts";
import type { Settings } from "../settings.ts";
import { runSmoke } from "./run_smoke.ts";

/** One scheduled run: checks `smokeUrl`, logs the outcome, and posts any failure to `alertUrl`. */
export async function watch(
  { smokeUrl, apiToken, alertUrl }: Partial<Settings>,
  { watcher, log = console.log }: { watcher: string; log?: Log },
): Promise<void> {
  const note = (entry: object): void => log(JSON.stringify({ event: "smoke", watcher, ...entry }));
  if (!smokeUrl) return note({ status: "skipped", reason: "SHOW_ME_SMOKE_URL is not set" });

  const failures = (await runSmoke({ url: smokeUrl, token: apiToken })).filter((o) => o.failure);
  note({ status: failures.length === 0 ? "passed" : "failed", failures });
  if (failures.length === 0 || !alertUrl) return;

  const text = [
    `Show Me at ${smokeUrl} fails its smoke checks, as seen from ${watcher}:`,
    ...failures.map(({ check, failure = "" }) => `- ${check}: ${failure.slice(0, 160)}`),
  ].join("\n");
  // Slack and Mattermost read `text`, and Discord `content`.
  const alert = { text, content: text, allowed_mentions: { parse: [] }, failures };
  const response = await fetch(alertUrl, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(alert),
    signal: AbortSignal.timeout(5000),
    // The error would quote the webhook's URL, which is a secret.
  }).catch(() => undefined);
  await response?.body?.cancel();
  if (!response?.ok) note({ status: "alert-failed", reason: response?.status ?? "no answer" });
}
