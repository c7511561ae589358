import assert from "node:assert/strict";
import { run } from "../process.ts";
import { scratchFolder } from "../scratch_folder.ts";
import { IN_SHELL, onTerminal, SHOW_ME, showMe } from "./show_me.ts";

Deno.test("piped input is viewed with no command, and an empty pipe gets the help", async () => {
  const viewed = await showMe([], { input: "Some **[text][a]**\n\n[a]: b.md\n" });
  assert.deepEqual([viewed.code, viewed.stdout, viewed.stderr], [0, "Some text (b.md)\n", ""]);
  const empty = await showMe([]);
  assert.deepEqual([empty.code, empty.stdout], [2, ""]);
  assert.match(empty.stderr, /^Usage: show-me/);
});

Deno.test("width and colour follow the terminal, NO_COLOR and the flags", async () => {
  const line = (before, flags = "") => `echo '***' | ${before} ${IN_SHELL} ${flags}`;
  const lines = [line(""), line("NO_COLOR=1"), line("", "--no-color"), line("", "--colour | cat")];
  const [plain, dim] = [(n) => `${"─".repeat(n)}\n`, (n) => `\x1b[2m${"─".repeat(n)}\x1b[0m\n`];
  assert.equal(
    await onTerminal(`unset NO_COLOR; export TERM=xterm; ${lines.join("; ")}`, 33),
    dim(33) + plain(33) + plain(33) + dim(33),
  );
});

Deno.test("a block is shown while the input is still open", async () => {
  const [name, ...args] = SHOW_ME;
  await using child = new Deno.Command(name, { args, stdin: "piped", stdout: "piped" }).spawn();
  const input = child.stdin.getWriter();
  const output = child.stdout.pipeThrough(new TextDecoderStream()).values();
  await input.write(new TextEncoder().encode("**First.**\n\nSec"));
  assert.equal((await output.next()).value, "First.\n");
  await input.write(new TextEncoder().encode("ond."));
  await input.close();
  assert.equal((await Array.fromAsync(output)).join(""), "\nSecond.\n");
});

Deno.test("a closed pipe ends it quietly, though the input never ends", async () => {
  const line = `while echo '## a'; do sleep 0.01; done 2>/dev/null | ${IN_SHELL} | head -1`;
  const { stdout, stderr } = await run(["bash", "-c", `${line}; echo \${PIPESTATUS[1]}`]);
  assert.deepEqual([stdout, stderr], ["## a\n0\n", ""]);
});

Deno.test("bad input is refused, naming the file or the flag", async () => {
  const refusals = [
    [await showMe("view no-such.md"), /no-such\.md: Cannot read it/],
    [await showMe("view", { input: "a\0b" }), /standard input: Holds NUL bytes/],
    [await showMe("view --columns 5", { input: "a" }), /--columns/],
  ];
  for (const [{ code, stderr }, expected] of refusals) {
    assert.equal(code, 2);
    assert.match(stderr, expected);
  }
});

Deno.test("a file is shown by its ending, and --language overrides that", async () => {
  using folder = scratchFolder();
  const shown = async (name, flags = "") =>
    (await showMe(`${folder.write(name, "pass # **a** b\n")}${flags}`)).stdout;
  assert.equal(await shown("a.md"), "pass # a b\n");
  assert.equal(await shown("a.txt"), "pass # **a** b\n");
  assert.equal(await shown("a.md", " --language text"), "pass # **a** b\n");
  assert.equal(await shown("a.py", " --colour"), "\x1b[35mpass\x1b[0m \x1b[2;3m# **a** b\x1b[0m\n");
  assert.match((await showMe("tre")).stderr, /Did you mean tree/);
});

Deno.test("every command takes the colour flags, and heeds FORCE_COLOR and COLUMNS", async () => {
  const patch = "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-old\n+new\n";
  const isColoured = async (args, env) => {
    const { code, stdout } = await showMe(args, { input: patch, env });
    assert.equal(code, 0);
    return stdout.includes("\x1b[");
  };
  assert(await isColoured("patch", { FORCE_COLOR: "1" }));
  assert(await isColoured("compose --to terminal --language diff --color=always"));
  assert(!await isColoured("patch --no-color", { FORCE_COLOR: "1" }));
  assert(!await isColoured("view", { FORCE_COLOR: "0" }));
  assert(!await isColoured("split --colour"));
  const { stdout } = await showMe("view", { input: "***", env: { COLUMNS: "30" } });
  assert.equal(stdout, `${"─".repeat(30)}\n`);
});

Deno.test("links to the web can be clicked, and their addresses still show", async () => {
  const input = "[a](https://a.test/é) [b](file:///etc)";
  const { stdout } = await showMe("--colour", { input, env: { FORCE_HYPERLINK: "1" } });
  const link = (text) => `\x1b]8;;https://a.test/%C3%A9\x1b\\${text}\x1b]8;;\x1b\\`;
  assert(stdout.includes(link("a")) && stdout.includes(link("(https://a.test/%C3%A9)")), stdout);
  assert(!stdout.includes(";;file:"));
  assert(!(await showMe("--colour", { input })).stdout.includes("\x1b]"));
});

Deno.test("only long output on a terminal is paged, and a missing pager loses nothing", async () => {
  const lines = (count) => Array.from({ length: count }, (_, index) => `${index + 1}\n`).join("");
  const shown = (count, pager, flags = "") =>
    onTerminal(`seq ${count} 2>/dev/null | TERM=xterm PAGER='${pager}' ${IN_SHELL} ${flags}`, 80);
  assert.equal(await shown(60, "wc -l | xargs"), "60\n");
  assert.equal(await shown(10, "wc -l"), lines(10));
  assert.equal(await shown(60, "wc -l", "--no-pager"), lines(60));
  assert.equal(await shown(1e8, "head -2"), lines(2));
  assert((await shown(60, "no-such-pager")).endsWith(lines(60)));
});

Deno.test("as git's pager it shows nothing for no changes, and takes nothing for Markdown", async () => {
  using folder = scratchFolder();
  const git = `git -C '${folder.path}' -c user.name=a -c user.email=a@b.test`;
  const line = `export GIT_PAGER="${IN_SHELL}"; ${git} init -q; ` +
    `${git} commit -q --allow-empty -m 'Mend **all** of it'; ${git} diff; ${git} log --format=%s`;
  assert.equal(await onTerminal(`TERM=xterm; ${line}`, 80), "Mend **all** of it\n");
});

Deno.test("a terminal with no size is sent all of a long text", async () => {
  using folder = scratchFolder();
  const text = `${"x".repeat(99)}\n`.repeat(30_000);
  const line = `stty rows 0; TERM=xterm ${IN_SHELL} ${folder.write("a.txt", text)}`;
  assert.equal((await onTerminal(line, 0)).length, text.length);
});
