import assert from "node:assert/strict";
import { WebClient } from "@slack/web-api";
import { App } from "@microsoft/teams.apps";
import { ChatInputCommandInteraction, Client } from "discord.js";
import { Api } from "grammy";
import { createApp } from "../../functions/edge/app.ts";
import { compose } from "../../lib/mod.ts";
import { mermaidFence } from "../compose/fake_mermaid.ts";
import { LOG, SECRET } from "../deliver/transcript.ts";
import { inProject, run } from "../process.ts";
import { scratchFolder } from "../scratch_folder.ts";
import { mockDiscord, WEBHOOK_PATH } from "../senders/mocks/discord.ts";
import { HOOK_PATH, mockSlack, SLACK_TOKEN } from "../senders/mocks/slack.ts";
import { mockTeams } from "../senders/mocks/teams.ts";
import { BOT_TOKEN, mockTelegram } from "../senders/mocks/telegram.ts";
import { pictureHost as host } from "../senders/picture_host.ts";
import { expectedFor, flattened } from "../senders/seeded_runs.ts";
import { listen } from "../server.ts";
import { typeErrors } from "../type_errors.ts";
import { examplesIn, readPage } from "./pages.ts";
import { runExample } from "./run_example.ts";

const recipeWith = (words) => examplesIn("docs/bots.md").find(({ code }) => code.includes(words));

const CHUNKS = [
  "Use the one and only **exp",
  `ort** & see:\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n${mermaidFence("a")}`,
];
const ANSWER = CHUNKS.join("");

/** Gives its second chunk once the first is shown, so that there is an edit. */
async function* answerFor(chat) {
  yield CHUNKS[0];
  while (!chat.shown[0]?.text.startsWith("Use") && chat.refusals.length === 0) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  yield CHUNKS[1];
}

/** Loads a recipe as a module. A sender in it is given the mock's address, and its token. */
async function load(words, { apiUrl, token } = {}) {
  const code = recipeWith(words).code
    .replace('"show-me-edge"', JSON.stringify(inProject("lib/mod.ts")))
    .replace('"grammy"', JSON.stringify(import.meta.resolve("grammy")))
    .replace(/Deno\.env\.get\(.*\)/, JSON.stringify(token))
    .replace("({ token,", `({ apiUrl: ${JSON.stringify(apiUrl)}, token,`);
  using folder = scratchFolder();
  return Object.values(await import(folder.write("recipe.ts", code)))[0];
}

/** A discord.js client as it is once it has logged in. */
function discordClient(url) {
  // By default it waits out a rate limit itself, and its error would go untested.
  const rejectOnRateLimit = ({ method, route }) => method !== "GET" && !route.endsWith("callback");
  const client = new Client({
    intents: [],
    rest: { api: `${url}/api`, retries: 0, rejectOnRateLimit },
  });
  client.rest.setToken("s3cret");
  client.user = { id: "2" };
  return client;
}

/** For each recipe: its mock, its destination, and how a bot would call it. */
const RECIPES = {
  "telegramChat": [
    mockTelegram,
    "telegram-html",
    async (answer, url) =>
      (await load("telegramChat(", { apiUrl: url, token: BOT_TOKEN }))(answer, {
        message_id: 5,
        chat: { id: 7 },
      }, host),
  ],
  "slackChannel": [mockSlack, "slack-markdown", async (answer, url) => {
    const reply = await load("slackChannel(", { apiUrl: `${url}/api`, token: SLACK_TOKEN });
    return reply(answer, { channel: "C0123456789", ts: "1.5", user: "U1", team: "T1" }, host);
  }],
  "slackWebhook": [
    mockSlack,
    "slack-mrkdwn",
    async (_, url) => (await load("slackWebhook("))(ANSWER, url + HOOK_PATH, host),
  ],
  "grammY": [
    mockTelegram,
    "telegram-html",
    async (answer, apiRoot) =>
      (await load('"grammy"'))(answer, new Api(BOT_TOKEN, { apiRoot }), 7, host),
  ],
  "@slack/web-api": [mockSlack, "slack-markdown", async (answer, url) => {
    const slack = new WebClient(SLACK_TOKEN, {
      slackApiUrl: `${url}/api/`,
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      logLevel: "error",
    });
    return (await load('"@slack/web-api"'))(answer, slack, "C0123456789", host);
  }],
  "discord.js": [mockDiscord, "discord", async (answer, url) => {
    await using client = discordClient(url);
    return await (await load("SendableChannels"))(answer, await client.channels.fetch("1"), host);
  }],
  "a slash command": [mockDiscord, "discord", async (answer, url) => {
    await using client = discordClient(url);
    await client.channels.fetch("1");
    const [application_id, token] = WEBHOOK_PATH.split("/").slice(-2);
    const command = new ChatInputCommandInteraction(client, {
      ...{ id: "123456789012345679", type: 2, application_id, token, channel: { id: "1" } },
      ...{ user: { id: "3" }, data: { id: "4", name: "ask", type: 1 }, entitlements: [] },
      authorizing_integration_owners: {},
    });
    return await (await load("deferReply"))(() => answer, command, host);
  }],
  "Teams": [mockTeams, "teams", async (answer, serviceUrl) => {
    // With no credentials, it asks nobody for a token.
    const app = new App({ serviceUrl, clientId: "", oauth: { fetchUserToken: false } });
    const reply = await load("teams.apps");
    const result = Promise.withResolvers();
    app.on(
      "message",
      (context) => reply(answer, context, host).then(result.resolve, result.reject),
    );
    const parties = { from: { id: "u" }, recipient: { id: "b" }, conversation: { id: "c" } };
    await app.process({
      token: {},
      body: { type: "message", id: "5", text: "Hi", serviceUrl, ...parties },
    });
    return await result.promise;
  }],
};

Deno.test({
  name: "each recipe delivers an answer and its picture through rate limits",
  // The SDKs keep connections and timers of their own.
  sanitizeResources: false,
  sanitizeOps: false,
  async fn() {
    await Promise.all(
      Object.entries(RECIPES).map(async ([name, [mock, to, reply]]) => {
        const chat = mock({ seed: 3, failing: 0.4, faults: ["429"] });
        await using server = listen(chat.handler);
        const { defects } = await reply(answerFor(chat), server.url);
        assert.deepEqual([defects, chat.refusals], [[], []], name);
        assert.deepEqual(
          flattened(chat.shown),
          await expectedFor(ANSWER, { to, attaches: name !== "slackWebhook" }),
          name,
        );
        assert.ok(chat.log.some((entry) => entry.endsWith("429")), name);
      }),
    );
  },
});

Deno.test("the Discord recipe posts a whole log, with its secrets masked", async () => {
  const chat = mockDiscord();
  await using server = listen(chat.handler);
  using folder = scratchFolder();
  const log = LOG.slice(0, LOG.indexOf("\n", 12_000) + 1);
  const webhook = server.url + WEBHOOK_PATH;
  const { code, stderr } = await runExample(recipeWith("DEPLOY_TOKEN"), {
    folder,
    env: { DISCORD_WEBHOOK_URL: webhook, DEPLOY_TOKEN: SECRET },
    input: `${log}curl ${webhook}\n`,
  });
  assert.deepEqual([code, stderr, chat.refusals, chat.tooSoon], [0, "", [], []]);
  const posted = chat.shown.map(({ text }) => text).join("\n");
  assert.deepEqual(posted.match(/step-\d+\./g), log.match(/step-\d+\./g));
  assert.ok(log.includes(SECRET) && !posted.includes(SECRET));
  assert.match(posted, /curl \S+\/\*\*\*\n```\s*$/);
});

Deno.test("each recipe's types hold", async () => {
  // The SDKs resolve only in the checkout.
  using folder = scratchFolder(inProject(".cache"));
  // The `chromium` entry brings the DOM's types, which would hide Deno's.
  const { withDom, others } = Object.groupBy(
    examplesIn("docs/bots.md").filter(({ language }) => language === "ts"),
    ({ code }) => code.includes("show-me-edge/chromium") ? "withDom" : "others",
  );
  const fileOf = ({ place, code }) => folder.write(`${place.replace(":", "-")}.ts`, code);
  assert.equal(await typeErrors(withDom.map(fileOf)), "");
  const denoTypes = folder.write("deno.d.ts", (await run([Deno.execPath(), "types"])).stdout);
  assert.equal(await typeErrors([denoTypes, ...others.map(fileOf)], { lib: ["esnext"] }), "");
});

Deno.test("the Python recipe streams through the service, and ends with the parts of compose", async () => {
  await using server = listen(createApp());
  const chunks = [
    "Use **exp",
    "ort** and ",
    "word ".repeat(900),
    "https://example.com/re",
    "port now.",
  ];
  const [, recipe] = /^```python\n([^]*?)^```/m.exec(readPage("docs/bots.md"));
  const bot = `
clock = iter(range(0, 999, 2))
time.monotonic = lambda: next(clock)
chat, seen = [], []
def send(payload): chat.append(payload); seen.append(payload["text"]); return len(chat) - 1
def edit(id, payload): chat[id] = payload; seen.append(payload["text"])
relay(json.loads(input()), send, edit, "${server.url}/v1/compose")
print(json.dumps([chat, seen]))`;
  const { stdout, stderr } = await run(["python3", "-c", recipe + bot], {
    input: JSON.stringify(chunks),
  });
  assert.equal(stderr, "");
  const [chat, seen] = JSON.parse(stdout);
  const { parts } = await compose({
    to: "telegram",
    header: false,
    items: [{ content: chunks.join("") }],
  });
  assert.deepEqual([chat, parts.length, seen[0]], [
    parts.map(({ payload }) => payload),
    2,
    "Use <b>exp</b>",
  ]);
  assert.doesNotMatch(seen.join(), /example\.com\/re(?!port)/);
});
