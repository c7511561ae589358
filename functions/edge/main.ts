// The entry point for Deno Deploy. Anywhere else it serves on loopback only.
import { serve, settingsOrExit, stopOnSignal } from "../serve.ts";
import { createApp } from "./app.ts";

const settings = settingsOrExit();
const local = !Deno.env.has("DENO_DEPLOY");

// The platform finds a schedule only if it is registered unconditionally, before the server starts,
// and then fires it on every branch's deployment.
Deno.cron("smoke", "*/15 * * * *", async () => {
  if (Deno.env.get("DENO_TIMELINE") !== "production") return;
  await (await import("../smoke/watch.ts")).watch(settings, { watcher: "Deno Deploy" });
});

const app = createApp({ ...settings, local, log: console.log });
const server = serve(app, { port: settings.port, hostname: local ? "127.0.0.1" : "0.0.0.0" });
stopOnSignal(server);
console.error(`Show Me is at ${server.url}`);
