import process from "node:process";
import { readSettings } from "../settings.ts";
import { watch } from "../smoke/watch.ts";

/** Watches the edge app from the other platform, which still runs when that one is down. */
export default function smoke(): Promise<void> {
  return watch(readSettings(process.env), { watcher: "Netlify" });
}

/** Between the edge app's own runs. */
export const config = { schedule: "7,22,37,52 * * * *" };
