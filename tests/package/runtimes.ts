// The installed library on other runtimes, and its size in a bundle.
import assert from "node:assert/strict";
import { modelServer } from "../events/model_server.ts";
import { inProject } from "../process.ts";
import { BOT_TOKEN, mockTelegram } from "../senders/mocks/telegram.ts";
import { listen } from "../server.ts";
import { sh } from "./shell.ts";
import { toolsOf } from "./tools.ts";

const MAX_BUNDLE_BYTES = 1_000_000;

// `workerd test` runs the handler, and opens no port.
const COMMANDS = {
  Bun: `bun -e 'import bot from "./bot.js"; await bot.test()'`,
  workerd: "workerd test worker.capnp",
};

// The worker has no `nodejs_compat`, and its network is the mocks' loopback address alone.
const WORKER = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [
  (name = "bot", worker = (
    modules = [(name = "bot.js", esModule = embed "bot.min.js")],
    compatibilityDate = "2026-11-01",
    compatibilityFlags = ["no_nodejs_compat", "no_nodejs_compat_v2"],
    globalOutbound = "mocks",
  )),
  (name = "mocks", network = (allow = ["127.0.0.1/32"])),
]);`;

/** Relays a model's answer to Telegram from each runtime, and weighs the bundle that does so. */
export async function runtimeSteps(t: Deno.TestContext, app: object): Promise<void> {
  const turn = { say: ["It is **sunny**, and \\(x^2\\).\n\n| a | b |\n|-|-|\n| 1 | 2 |"] };
  const chat = mockTelegram();
  await using telegram = listen(chat.handler);
  await using model = modelServer([turn, turn]);
  app.write(
    "bot.js",
    `import { relay, telegramChat } from "show-me-edge";
    export default {
      async test() {
        const sender = telegramChat({ token: "${BOT_TOKEN}", chatId: 7, apiUrl: "${telegram.url}" });
        const answer = await fetch("${model.url}/v1/messages", { method: "POST" });
        const { defects } = await relay(answer, { sender, replyTo: 5 });
        if (defects[0]) throw new Error(defects[0].message);
      },
    };`,
  );
  app.write("worker.capnp", WORKER);
  const esbuild = `'${inProject("node_modules/.bin/esbuild")}' --bundle --format=esm --minify`;
  await sh(app.path, `${esbuild} bot.js --outfile=bot.min.js`);

  await t.step("relay with one sender bundles to under 1 MB", () => {
    const { size } = Deno.statSync(`${app.path}/bot.min.js`);
    assert.ok(size < MAX_BUNDLE_BYTES, `${size} bytes`);
  });
  for (const [name, command] of Object.entries(COMMANDS)) {
    await t.step(`a bot runs on ${name}`, async () => {
      await sh(app.path, `DO_NOT_TRACK=1 '${await toolsOf("runtimes")}/.bin/'${command}`);
      const [{ text, replyTo }, ...others] = chat.shown.splice(0);
      assert.match(text, /^It is <b>sunny<\/b>, and x²\.\s+<pre>/);
      assert.deepEqual([replyTo, others, chat.refusals], [5, [], []]);
    });
  }
}
