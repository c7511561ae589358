import assert from "node:assert/strict";
import { NPM_TOKEN, privateKey } from "../log/made_up.ts";
import { scratchFolder } from "../scratch_folder.ts";
import { mockDiscord, WEBHOOK_PATH } from "../senders/mocks/discord.ts";
import { HOOK_PATH, mockSlack, SLACK_TOKEN } from "../senders/mocks/slack.ts";
import { BOT_TOKEN, mockTelegram } from "../senders/mocks/telegram.ts";
import { listen } from "../server.ts";
import { SHOW_ME, showMe } from "./show_me.ts";

// Whoever runs the tests may have real credentials set.
const UNSET = Object.fromEntries(
  Object.keys(Deno.env.toObject()).filter((name) => /^(DISCORD|SLACK|TELEGRAM)_/.test(name)).map((
    name,
  ) => [name, ""]),
);
const SERVICES = {
  discord: [mockDiscord, (url) => ({ DISCORD_WEBHOOK_URL: url + WEBHOOK_PATH })],
  telegram: [
    mockTelegram,
    (url) => ({ TELEGRAM_BOT_TOKEN: BOT_TOKEN, TELEGRAM_CHAT_ID: "7", TELEGRAM_API_URL: url }),
  ],
  slackApp: [
    mockSlack,
    (url) => ({
      SLACK_BOT_TOKEN: SLACK_TOKEN,
      SLACK_CHANNEL_ID: "#general",
      SLACK_API_URL: `${url}/api/`,
    }),
  ],
  slackHook: [mockSlack, (url) => ({ SLACK_WEBHOOK_URL: url + HOOK_PATH })],
};

async function sent(service, args, { input, mock, env } = {}) {
  const chat = SERVICES[service][0](mock);
  await using server = listen(chat.handler);
  const ran = await showMe(args, {
    input,
    env: { ...UNSET, ...env, ...SERVICES[service][1](server.url) },
  });
  return { ...ran, texts: chat.shown.map(({ text }) => text) };
}

Deno.test("compose --send posts standard input, a file or a request in the service's markup", async () => {
  using folder = scratchFolder();
  const input = "**a** < b\n";
  const request = JSON.stringify({ items: [{ content: input }] });
  const cases = [
    ["discord", "compose --send discord", input, "**a** < b"],
    ["telegram", `compose ${folder.write("a.md", input)} --send telegram`, "", "<b>a</b> &lt; b"],
    ["telegram", "compose --send telegram --to telegram-rich", "# a", "# a"],
    ["slackApp", "compose --send slack", request, "*a* &lt; b"],
    ["slackHook", "compose --send slack --label Note", input, "*Note*\n\n*a* &lt; b"],
    ["slackHook", "compose --send slack", Uint8Array.of(0xff, 0xfe, 0xe9, 0), "é"],
  ];
  for (const [service, args, input, text] of cases) {
    const { code, stdout, stderr, texts } = await sent(service, args, { input });
    assert.deepEqual(
      [code, stdout, stderr, texts.map((each) => each.trim())],
      [0, "", "", [text]],
      args,
    );
  }
});

Deno.test("patch --send posts the change", async () => {
  const input = "--- a/x.ts\n+++ b/x.ts\n@@ -1 +1 @@\n-old\n+new\n";
  const { code, texts } = await sent("discord", "patch --send discord", { input });
  assert.equal(code, 0);
  assert.match(texts.join(), /x\.ts[^]*-\s?old\n.*\+\s?new/);
});

Deno.test("patch --send masks credentials, tokens and keys, and the patch keeps its lines", async () => {
  const key = privateKey();
  const lines = [
    BOT_TOKEN,
    NPM_TOKEN,
    "hunter2 Cedar9",
    "db://user:password@localhost",
    ...key.trim().split("\n"),
  ];
  const input = `--- /dev/null\n+++ b/.env\n@@ -0,0 +1,${lines.length} @@\n+${lines.join("\n+")}\n`;
  for (const named of [{}, { DEPLOY_KEY: key }]) {
    const env = { DB_PASSWORD: "hunter2", OTHER: "Cedar9", ...named };
    const { code, texts } = await sent("telegram", "patch --send telegram --mask-env OTH*", {
      input,
      env,
    });
    const added = texts.join().match(/^\+(?!\+\+ ).*/gm);
    assert.deepEqual([code, added.length], [0, lines.length]);
    assert.deepEqual(added.slice(0, 4), [
      "+***",
      "+***",
      "+*** ***",
      "+db://user:password@localhost",
    ]);
    assert.doesNotMatch(added.join("\n"), /[A-Za-z\d]{12}/);
  }
});

Deno.test("compose --send masks a secret variable that Markdown's own marks would uncover", async () => {
  const input = "Use my\\_pass\\_word, or my_**pass**_word.\n";
  const { texts } = await sent("telegram", "compose --send telegram", {
    input,
    env: { DB_PASS: "my_pass_word" },
  });
  assert.doesNotMatch(texts.join().replace(/<.*?>/g, ""), /my_pass_word/);
  assert.match(texts.join(), /^Use \*\*\*, or /);
});

Deno.test("a slow log is posted before it ends, without the webhook that it prints", async () => {
  const chat = mockSlack();
  const posted = Promise.withResolvers();
  await using server = listen((request) => chat.handler(request).finally(posted.resolve));
  const env = { ...UNSET, ...SERVICES.slackHook[1](server.url) };
  const args = [...SHOW_ME.slice(1), ..."compose --send slack --language text".split(" ")];
  await using child = new Deno.Command(SHOW_ME[0], { args, env, stdin: "piped" }).spawn();
  const stdin = child.stdin.getWriter();
  await stdin.write(new TextEncoder().encode(`\x1b[32m+ curl\x1b[0m ${env.SLACK_WEBHOOK_URL}\n`));
  await Promise.race([posted.promise, child.status]);
  await stdin.write(new TextEncoder().encode("done\n"));
  await stdin.close();
  assert.equal((await child.status).code, 0);
  assert.deepEqual(chat.shown.map(({ text }) => text.trim()), [
    "```\n+ curl ***\n```",
    "```\ndone\n```",
  ]);
});

Deno.test("what could not be sent is printed, and no credential is", async () => {
  const mock = { failing: 1, faults: ["502"] };
  const { code, stdout, stderr } = await sent("discord", "compose --send discord", {
    input: "Hello",
    mock,
  });
  assert.deepEqual([code, stdout], [3, "Hello\n"]);
  assert.match(
    stderr,
    /Discord answered 502.*\n.*may have arrived.*\n.*sent 0 messages\. The rest is on standard output/,
  );
  assert.doesNotMatch(stderr, /s3cret/);
});

Deno.test("a failure is told while standard input is still open", async () => {
  await using server = listen(() => Response.json({ message: "Unknown Webhook" }, { status: 404 }));
  const child = new Deno.Command(SHOW_ME[0], {
    args: [...SHOW_ME.slice(1), "compose", "--send", "discord"],
    env: { ...UNSET, DISCORD_WEBHOOK_URL: server.url + WEBHOOK_PATH },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const [stdin, stderr] = [child.stdin.getWriter(), child.stderr.getReader()];
  await stdin.write(new TextEncoder().encode("Hello\n"));
  const told = new TextDecoder().decode((await stderr.read()).value);
  stderr.releaseLock();
  await stdin.write(new TextEncoder().encode("again\n"));
  await stdin.close();
  const { code, stdout } = await child.output();
  assert.match(told, /delivery stopped: Discord answered 404.* Reading on/);
  assert.deepEqual([code, new TextDecoder().decode(stdout)], [3, "Hello\nagain\n"]);
});

Deno.test("a credential that is missing or wrong is named", async () => {
  const cases = [
    ["discord", {}, /DISCORD_WEBHOOK_URL: Not set/],
    ["discord", { DISCORD_WEBHOOK: "s3cret" }, /DISCORD_WEBHOOK: Give the webhook's address/],
    ["telegram", { TELEGRAM_BOT_TOKEN: BOT_TOKEN }, /^show-me: TELEGRAM_CHAT_ID: Not set.*\n$/],
    ["slack", {}, /SLACK_WEBHOOK_URL, or SLACK_BOT_TOKEN and SLACK_CHANNEL_ID/],
    ["slack", { SLACK_BOT_TOKEN: SLACK_TOKEN }, /SLACK_CHANNEL_ID: Not set/],
  ];
  for (const [service, env, message] of cases) {
    const { code, stderr } = await showMe(`compose --send ${service}`, {
      env: { ...UNSET, ...env },
    });
    assert.equal(code, 2);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /s3cret/);
  }
});

Deno.test("a report whose log is refused counts as posted, and is not printed again", async () => {
  using folder = scratchFolder();
  const chat = mockSlack();
  await using server = listen((request) =>
    request.url.includes("completeUpload")
      ? Response.json({ ok: false, error: "not_in_channel" })
      : chat.handler(request)
  );
  const env = { ...UNSET, ...SERVICES.slackApp[1](server.url), GITHUB_ACTIONS: "true" };
  const { code, stdout, stderr } = await showMe("run --send slack --max-parts 1 seq 5000", {
    env,
    cwd: folder.path,
  });
  assert.deepEqual([code, stdout, chat.shown.length], [0, "", 1]);
  assert.match(stderr, /upload-refused.*\n.*sent 1 message\.\n/);
  assert.doesNotMatch(stderr, /not posted/);
});

Deno.test("a report that had to go with less formatting says so", async () => {
  using folder = scratchFolder();
  const mock = { refusing: (_, { parse_mode }) => parse_mode && "can't parse entities" };
  const line = `run --send telegram --json --out ${folder.path} echo a`;
  const { status, warnings } = JSON.parse((await sent("telegram", line, { mock })).stdout);
  assert.deepEqual([status, warnings.map(({ code }) => code)], ["ready", ["formatting-refused"]]);
});
