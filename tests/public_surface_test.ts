import assert from "node:assert/strict";
import * as chromium from "../functions/mermaid/mod.ts";
import { VERSION } from "../functions/version.ts";
import * as library from "../lib/mod.ts";
import manifest from "../package.json" with { type: "json" };
import { inProject, run } from "./process.ts";
import { scratchFolder } from "./scratch_folder.ts";

/** The addresses of the modules and packages that some files import, at any depth. */
async function importsOf(...paths) {
  using folder = scratchFolder(inProject(".cache"));
  const entry = folder.write("all.js", paths.map((path) => `import "../../${path}";`).join(""));
  const { stdout } = await run([Deno.execPath(), "info", "--json", entry], { cwd: inProject("") });
  return JSON.parse(stdout).modules.filter(({ local }) => local !== entry)
    .map(({ specifier }) => specifier.replace(/^file:.*?\/(?=(lib|functions|cli)\/)/, ""));
}

Deno.test("the public exports are these, and each is kept for good", () => {
  assert.deepEqual(Object.keys(library), [
    "CleanLogStream",
    "DeliveryError",
    "InputError",
    "ResponseBuffer",
    "SplitStream",
    "StreamError",
    "artifactBytes",
    "chunkByLines",
    "compose",
    "consumeStream",
    "deliver",
    "describe",
    "discordWebhook",
    "githubComment",
    "isSingleFence",
    "relay",
    "remoteMermaid",
    "render",
    "slackChannel",
    "slackWebhook",
    "split",
    "splitRespectingFence",
    "telegramChat",
  ]);
  assert.deepEqual(Object.keys(chromium), ["chromiumMermaid"]);
  assert.deepEqual(Object.keys(manifest.exports), [".", "./chromium", "./pi"]);
});

Deno.test("the public types are these, and each is kept for good", () => {
  const source = Deno.readTextFileSync(inProject("lib/mod.ts"));
  const exported = source.match(/(?<=^export (?:type )?\{)[^}]+/gm).join().match(/\w+/g);
  assert.deepEqual(
    exported.filter((name) => name !== "type" && !(name in library)).sort(),
    `AnswerSource Artifact CleanLogOptions ComposeItem ComposeRequest ComposeResult ComposedPart ConsumeOptions
    DeliverOptions DiscordWebhookOptions ElementLibrary Evidence Finding FormContent FormDescription
    FormName GithubCommentOptions GithubRun Host InputIssue LibraryElement MermaidHost Message Part PartInfo
    RelayOptions RelayResult RelayedPart Remedy RemoteMermaidOptions RenderRequest RenderResult Repair
    ResponseBufferOptions RowSource SendOptions Sender SlackChannelOptions SlackWebhookOptions Source
    SplitOptions SplitResult Statement StreamErrorCode TelegramChatOptions TreeNode
    TypedRenderRequest Verdict`.split(/\s+/),
  );
});

Deno.test("the version that is reported is the package's", () => {
  assert.equal(VERSION, manifest.version);
});

Deno.test("the library imports no platform code, and the edge app no Mermaid or browser", async () => {
  const pure =
    /^(lib\/|npm:\/?(zod|diff|eventsource-parser|temml|highlight\.js|markdown-it|string-width|get-east-asian-width|unicode-segmenter|@noble\/hashes)@)/;
  assert.deepEqual((await importsOf("lib/mod.ts")).filter((each) => !pure.test(each)), []);
  const routes = [...Deno.readDirSync(inProject("functions/edge/routes"))];
  const entries = ["main.ts", ...routes.map(({ name }) => `routes/${name}`)];
  const edge = await importsOf(...entries.map((each) => `functions/edge/${each}`));
  assert(edge.includes("lib/compose/compose.ts"));
  assert.deepEqual(
    edge.filter((each) => /^functions\/mermaid|^npm:.*(mermaid|chromium|puppeteer)/.test(each)),
    [],
  );
});

/** The modules that a program loads, with or without those that are behind an `import()`. */
async function loadedBy(path, { dynamic }) {
  const command = [Deno.execPath(), "info", "--json", path];
  const { roots, modules } = JSON.parse((await run(command, { cwd: inProject("") })).stdout);
  const read = new Set(roots);
  for (const each of read) {
    const { dependencies = [] } = modules.find(({ specifier }) => specifier === each) ?? {};
    // What is imported only for its types has no `code`.
    for (const { code, isDynamic } of dependencies) {
      if (code && (dynamic || !isDynamic)) read.add(code.specifier);
    }
  }
  return [...read];
}

Deno.test("the edge app starts without reading any form but the tree", async () => {
  // Deno reads what is behind an `import()` too.
  const read = await loadedBy("functions/edge/main.ts", { dynamic: true });
  assert(read.some((each) => each.endsWith("lib/forms/render_form.ts")));
  assert.deepEqual(
    read.filter((each) => /lib\/(forms\/(?!tree|rows)\w+\/|markdown)/.test(each)),
    [],
  );
});

Deno.test("the drawing worker starts without zod", async () => {
  const read = await loadedBy("functions/mermaid/worker/main.ts", { dynamic: false });
  assert.deepEqual(read.join().match(/zod|d3-format/g), ["d3-format"]);
});
