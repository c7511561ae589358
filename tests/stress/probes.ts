import { createHash } from "node:crypto";
import type { Case } from "./requests.ts";

/** A server's address and process. */
export interface Served {
  url: string;
  child: { pid: number };
}

/** What the edge app must keep to, and the processor time of one diagram. */
export const TARGETS = { megabytes: 512, smallWaitMs: 1000, diagramSeconds: 8 };

/** What has gone wrong in this run. */
export const faults = new Set<string>();

/** Records a fault unless the condition holds, and goes on. */
export function expect(condition: boolean, fault: string): void {
  if (!condition) faults.add(fault);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** A process's resident memory now (`VmRSS`) or at its peak (`VmHWM`). 0 once it has ended. */
export function megabytes(pid: number, field: "VmRSS" | "VmHWM"): number {
  try {
    const status = Deno.readTextFileSync(`/proc/${pid}/status`);
    return Math.round(Number(status.match(`${field}:\\s+(\\d+)`)[1]) / 1024);
  } catch {
    return 0;
  }
}

/** For how many milliseconds a process's main thread has run. */
export function ranMs(pid: number): number {
  return parseInt(Deno.readTextFileSync(`/proc/${pid}/schedstat`)) / 1e6;
}

/** The processor time of a process and of its children that have ended. 0 once it has ended. */
export function cpuSeconds(pid: number): number {
  try {
    const fields = Deno.readTextFileSync(`/proc/${pid}/stat`).split(") ").at(-1).split(" ");
    return fields.slice(11, 15).reduce((ticks, field) => ticks + Number(field), 0) / 100;
  } catch {
    return 0;
  }
}

/** The status, the hash and the end of the answer, or "busy" for a proper refusal. */
export async function answerTo({ path, body, headers }: Case, { url }: Served): Promise<string> {
  const response = await fetch(url + path, { method: "POST", body, headers });
  if (response.status === 503 && response.headers.has("retry-after")) {
    return (await response.json()).code ?? "503";
  }
  const hash = createHash("sha256");
  let tail = "";
  for await (const chunk of response.body) {
    hash.update(chunk);
    tail = (tail + String.fromCharCode(...chunk.subarray(-400))).slice(-400);
  }
  // An answer in rows that has begun can say so only in its last row.
  if (/\{"done":true,.*"code":"busy".*\n$/.test(tail)) return "busy";
  return `${response.status} ${hash.digest("hex")} ${JSON.stringify(tail.slice(-240))}`;
}

/**
 * Does the work while another client sends small requests, and checks the app against the
 * targets. On a busy machine, the time for which the app's own thread ran says more than the wait.
 */
export async function watched(
  work: () => Promise<unknown>,
  { name, edge }: { name: string; edge: Served },
): Promise<void> {
  const { pid } = edge.child;
  const client = new Worker(import.meta.resolve("./small_client.ts"), { type: "module" });
  const nextMessage = () =>
    new Promise((resolve) => client.onmessage = ({ data }) => resolve(data));
  client.postMessage({ url: edge.url, pid });
  const started = await nextMessage();
  const report = started === "started" ? nextMessage() : started;
  const began = performance.now();
  await work().catch((error) => faults.add(`${name}: ${error}`));
  const [ms, peak] = [Math.round(performance.now() - began), megabytes(pid, "VmHWM")];
  client.postMessage("stop");
  const { waited, ran, failure } = await report;
  client.terminate();
  expect(!failure, `${name}: a small request failed. ${failure}`);
  console.log(
    `${name.padEnd(40)} ${ms} ms, ${peak} MB; a small request waited ${waited} ms (app ran ${ran})`,
  );
  expect(peak <= TARGETS.megabytes, `${name}: passed ${TARGETS.megabytes} MB`);
  expect(waited <= TARGETS.smallWaitMs, `${name}: a small request waited over 1 s`);
}
