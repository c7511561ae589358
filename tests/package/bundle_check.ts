// What the command's bundle does and its sources do not: cache its code, and import at run time.
import assert from "node:assert/strict";
import { readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { showMe } from "../cli/show_me.ts";
import { inProject, run } from "../process.ts";
import { scratchFolder } from "../scratch_folder.ts";
import { fromGit } from "./build.ts";
import { modernNode } from "./node.ts";

const BUNDLE = `${fromGit.path}/node_modules/show-me-edge/dist/cli/bundle/show-me.cjs`;
const COMMAND = [modernNode(), BUNDLE];
const DIAGRAM = "graph TD; a-->b";

function bundled(args, { cache, input, env }) {
  const options = { input, env: { XDG_CACHE_HOME: cache, ...env } };
  return run([...COMMAND, ...args.split(" ")], options);
}

function cachedFiles(cache) {
  return readdirSync(cache, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
}

const savedAt = (cache) => cachedFiles(cache).map((file) => [file, statSync(file).mtimeMs]);

const MCP_START = JSON.stringify({
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "", version: "" },
  },
});

for (
  const [args, input, scripts] of [
    ["tree", "漢字/😀.ts\nb\u202e.ts\n", 1],
    ["view --colour", "# A\n\n$x^2 ≤ \\alpha$\n\n```elixir\ndefmodule B\n```", 1],
    ["patch --colour", "--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-let é = 1;\n+const é = 2;\n", 1],
    ["mermaid --format txt", DIAGRAM, 2],
    ["mermaid --format svg", "graph TD; a[😀]-->b", 3],
    ["mcp", MCP_START, 1],
  ]
) {
  Deno.test(`${args} prints what the sources do, and its second run uses the cached code`, async () => {
    using cache = scratchFolder();
    const expected = await showMe(args, { input });
    assert.equal(expected.code, 0);
    assert.deepEqual(await bundled(args, { cache: cache.path, input }), expected);
    const saved = savedAt(cache.path);
    assert.equal(saved.length, scripts);
    assert.deepEqual(await bundled(args, { cache: cache.path, input }), expected);
    assert.deepEqual(savedAt(cache.path), saved);
  });
}

Deno.test("a cache that is broken is replaced, and one that cannot be written is done without", async () => {
  using cache = scratchFolder();
  const tree = (cache) => bundled("tree", { cache, input: "a/b" });
  const expected = await tree(cache.path);
  const [file] = cachedFiles(cache.path);
  for (const damage of [() => truncateSync(file, 5000), () => writeFileSync(file, "other")]) {
    damage();
    assert.deepEqual(await tree(cache.path), expected);
    assert.ok(statSync(file).size > 5000);
  }
  assert.deepEqual(await tree(join(file, "under-a-file")), expected);
});

Deno.test("the cache keeps its newest files, and names none after a value", async () => {
  using cache = scratchFolder();
  await bundled("run -- echo hunter", { cache: cache.path });
  const [first] = cachedFiles(cache.path);
  assert.doesNotMatch(first, /echo|hunter/);
  for (let index = 0; index < 50; index++) writeFileSync(`${first}${index}`, "");
  await bundled("tree", { cache: cache.path, input: "a" });
  const files = cachedFiles(cache.path);
  assert.equal(files.length, 40);
  assert.ok(files.some((file) => file.endsWith("tree")));
});

Deno.test("too much time and too much memory each end the bundled worker", async () => {
  using cache = scratchFolder();
  const env = { NODE_OPTIONS: `--import "${inProject("tests/mermaid/worker/faults.js")}"` };
  for (const [word, bound] of [["SPIN_LATE", /\d+ s/], ["FILL_BUFFERS", /\d+ MB/]]) {
    const input = `graph TD; ${word}`;
    const { stderr } = await bundled("mermaid --format txt", { cache: cache.path, input, env });
    assert.match(stderr, new RegExp(`needs more than ${bound.source}`));
  }
});

Deno.test("Deno runs the bundle too", async () => {
  using cache = scratchFolder();
  const line = [Deno.execPath(), "run", "-Aq", BUNDLE, "mermaid", "--format", "txt"];
  for (const _ of ["without cached code", "with it"]) {
    const { stdout } = await run(line, { input: DIAGRAM, env: { XDG_CACHE_HOME: cache.path } });
    assert.match(stdout, /│ a │/);
  }
});
