import assert from "node:assert/strict";
import { basename, dirname } from "node:path";
import process from "node:process";
import { findBrowser, usualPlaces } from "../../functions/mermaid/browser/find_browser.ts";
import { createSession } from "../../functions/mermaid/browser/session.ts";
import { environmentMessage } from "../../functions/mermaid/environment_error.ts";
import { inProcessHost } from "../../functions/mermaid/in_process_host.ts";
import { chromiumMermaid } from "../../functions/mermaid/mod.ts";
import { render } from "../../lib/forms/render.ts";
import { descendantsNamed, descendantsOf, entryPoint, run, survivorsOf } from "../process.ts";
import { scratchFolder } from "../scratch_folder.ts";
import { chain, codesOf, fileOf, requestFor, textsIn } from "./drawing.ts";

const draw = (host, label = "a") => render(requestFor(chain(label)), host);

const PROCESSES = {
  browser: /--headless/,
  renderer: /--type=renderer/,
  worker: /worker\/main\.ts/,
};

/** Draws a first diagram, and gives the processes that doing so started. */
async function startedBy(mermaid) {
  const before = await descendantsOf(Deno.pid);
  fileOf(await draw({ mermaid }));
  const started = (await descendantsOf(Deno.pid)).filter((pid) => !before.includes(pid));
  return await living(started);
}

/** Leaves out `ps` itself. */
async function living(pids) {
  const again = await descendantsOf(Deno.pid);
  const alive = pids.filter((pid) => again.includes(pid));
  assert.ok(alive.length > 0);
  return alive;
}

Deno.test("one browser serves many diagrams, each its own, and ends on close", async () => {
  let starts = 0;
  const mermaid = chromiumMermaid({ onStart: () => starts++ });
  const pids = await startedBy(mermaid);
  // Enough for the page to be replaced on the way.
  for (const batch of ["first", "second"]) {
    const labels = Array.from({ length: 30 }, (_, index) => `${batch} ${index}`);
    const results = await Promise.all(labels.map((label) => draw({ mermaid }, label)));
    assert.deepEqual(results.flatMap((result) => textsIn(fileOf(result))), labels);
  }
  assert.equal(starts, 1);
  await mermaid.close();
  assert.deepEqual(await survivorsOf(pids), []);
});

Deno.test("text alone, and source that does not parse, start no browser", async () => {
  await using mermaid = chromiumMermaid({ onStart: assert.fail });
  const text = await render({ ...requestFor(chain("a", "b")), formats: ["txt"] }, { mermaid });
  assert.deepEqual(text.artifacts.map(({ name }) => name), ["mermaid.txt", "mermaid.mmd"]);
  assert.equal((await render(requestFor("flowchart TD\n a -->"), { mermaid })).status, "not-ready");
});

for (const [name, pattern] of Object.entries(PROCESSES)) {
  Deno.test(`a ${name} that is killed, idle or busy, is replaced, and no diagram fails`, async () => {
    await using mermaid = chromiumMermaid();
    fileOf(await draw({ mermaid }));
    for (const busy of [0, 2]) {
      const pids = await descendantsNamed(Deno.pid, pattern);
      const underWay = Array.from({ length: busy }, () => draw({ mermaid }));
      process.kill(pids[0], "SIGKILL");
      await survivorsOf([pids[0]]);
      for (const result of await Promise.all([...underWay, draw({ mermaid })])) fileOf(result);
    }
  });
}

Deno.test("a hung browser costs one diagram its deadline, and is replaced", async () => {
  const limits = { maxWaiting: 1, deadlineMs: 25_000 };
  await using mermaid = inProcessHost({}, limits);
  const pids = await startedBy(mermaid);
  process.kill((await descendantsNamed(Deno.pid, PROCESSES.browser))[0], "SIGSTOP");
  limits.deadlineMs = 300;
  const late = await draw({ mermaid });
  assert.deepEqual(codesOf(late), ["environment"]);
  assert.match(late.defects[0].message, /not done in 0.3 s/);
  limits.deadlineMs = 25_000;
  fileOf(await draw({ mermaid }));
  assert.deepEqual(await survivorsOf(pids), []);
});

Deno.test("a named browser that is missing, broken or silent is a defect, and no other is tried", async () => {
  using folder = scratchFolder();
  const script = (name, line) => {
    Deno.chmodSync(folder.write(name, line), 0o755);
    return `${folder.path}/${name}`;
  };
  const unusable = [
    `${folder.path}/none`,
    folder.write("plain", ""),
    folder.path,
    script("fails", "#!/bin/sh\nexit 1"),
    script("foreign", "#!/no/such/loader"),
  ];
  const reason = /did not start.*SHOW_ME_CHROMIUM_BIN/;
  for (const executablePath of unusable) {
    await assert.rejects(
      createSession({ executablePath }).use(assert.fail, new AbortController().signal),
      (error) => reason.test(environmentMessage(error)),
    );
  }
  await using missing = chromiumMermaid({ executablePath: unusable[0] });
  const result = await draw({ mermaid: missing });
  assert.deepEqual(codesOf(result), ["environment"]);
  assert.match(result.defects[0].message, reason);
  const executablePath = script("silent", "#!/bin/sh\nexec sleep 30");
  await using mermaid = inProcessHost({ executablePath }, { maxWaiting: 1, deadlineMs: 300 });
  assert.deepEqual(codesOf(await draw({ mermaid })), ["environment"]);
});

Deno.test("past the queue's bound a diagram is turned away, and one that leaves frees its place", async () => {
  await using mermaid = inProcessHost({}, { maxWaiting: 1, deadlineMs: 25_000 });
  const leaving = new AbortController();
  const [running, waiting] = [draw({ mermaid }), draw({ mermaid, signal: leaving.signal })];
  assert.match((await draw({ mermaid })).defects[0].message, /waiting already/);
  leaving.abort(new Error("left"));
  await assert.rejects(waiting, /left/);
  for (const result of await Promise.all([running, draw({ mermaid })])) fileOf(result);
});

Deno.test("a script that never closes its host still ends, and leaves nothing behind", async () => {
  using folder = scratchFolder();
  // The browser is unpacked there already, as after a first run.
  const [unpacked, home] = [dirname((await findBrowser()).path), `show-me-${Deno.uid()}`];
  Deno.mkdirSync(`${folder.path}/${home}`, { mode: 0o700 });
  Deno.symlinkSync(unpacked, `${folder.path}/${home}/${basename(unpacked)}`);
  const ran = await run(entryPoint("tests/mermaid/never_closes.ts"), {
    env: { TMPDIR: folder.path },
  });
  const { status, pids } = JSON.parse(ran.stdout);
  assert.deepEqual([ran.code, status], [0, "ready"]);
  assert.deepEqual(await survivorsOf(pids), []);
  // Only the unpacked browser stays, for the next run.
  assert.deepEqual([...Deno.readDirSync(folder.path)].map(({ name }) => name), [home]);
});

Deno.test("an installed browser is looked for on the path, and where macOS and Windows keep it", () => {
  const places = usualPlaces({ PATH: "/usr/bin", PROGRAMFILES: "/Programs" });
  assert.equal(places[0], "/usr/bin/chromium");
  assert.ok(places.includes("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"));
  assert.ok(places.includes("/Programs/Google/Chrome/Application/chrome.exe"));
});
