import assert from "node:assert/strict";
import { join } from "node:path";
import { describe } from "../../lib/forms/describe.ts";
import { FORM_NAMES } from "../../lib/forms/request.ts";
import { descendantsOf, inProject, run, survivorsOf } from "../process.ts";
import type { scratchFolder } from "../scratch_folder.ts";
import { env as withNode } from "./shell.ts";
import { toolsOf } from "./tools.ts";

const draw = (request) => ["render_display", request];
const LABEL = "a label that is too long for the narrow window, but not for the wide one";
const FLOW = { form: "mermaid-source", content: { source: "flowchart LR; build --> test" } };

/** Tests the extension in Pi, from an app that has installed this package. */
export async function piSteps(
  t: Deno.TestContext,
  app: ReturnType<typeof scratchFolder>,
): Promise<void> {
  const env = {
    ...withNode,
    HOME: join(app.path, "home"),
    LANG: "C.UTF-8",
    SHOW_ME_ARTIFACT_DIR: "saved",
  };
  const pi = [`${await toolsOf("pi")}/.bin/pi`];
  const faux = app.write(
    "faux.js",
    Deno.readTextFileSync(inProject("tests/package/pi_faux_model.js")),
  );
  const scripted = [...pi, "--offline", "-e", faux, "--provider", "faux", "--model", "scripted"];
  const succeed = async (command, more = {}) => {
    const { code, stdout, stderr } = await run(command, {
      cwd: app.path,
      env: { ...env, ...more },
    });
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  };
  const resultsIn = (jsonLines, type) =>
    jsonLines.trim().split("\n").map((line) => JSON.parse(line))
      .filter((event) => event.type === type && event.message.role === "toolResult")
      .map(({ message }) => ({ ...message, text: message.content[0].text }));

  await succeed([...pi, "install", "./node_modules/show-me-edge"]);

  await t.step("without a screen, the model is given the display, files and errors", async () => {
    const calls = [
      ["describe_display", { form: "tree" }],
      draw({ form: "tree", content: '{"paths": ["a/b"]}', theme: null }),
      draw({ ...FLOW, formats: ["png"] }),
      draw({ ...FLOW, form: "mermaid" }),
      ...FORM_NAMES.map((form) => draw(describe(form).examples[0])),
    ];
    const events = await succeed([...scripted, "--no-session", "--mode", "json", "-p", "draw"], {
      CALLS: JSON.stringify(calls),
    });
    const [described, tree, picture, wrong, ...examples] = resultsIn(events, "message_end");
    assert.equal(JSON.parse(described.text).form, "tree");
    assert.match(tree.text, /^ready: Pi has no screen.*\n```text\na\n└─ b\n```/);
    assert.equal(tree.details.evidence.environment.columnsSource, "declared");
    const png = Deno.readFileSync(/^Saved as (.*)$/m.exec(picture.text)[1]);
    assert.equal(String.fromCharCode(...png.subarray(1, 4)), "PNG");
    assert(wrong.isError && wrong.text.includes('"mermaid-source"'), wrong.text);
    assert.deepEqual(examples.map(({ text }) => text.split(":")[0]), FORM_NAMES.map(() => "ready"));
  });

  await t.step("on a screen, the user sees each width and the model one sentence", async () => {
    const calls = [
      draw({ form: "tree", content: { paths: [`漢字/${LABEL}`] } }),
      draw({ form: "diff", content: { before: "port = 80\n", after: "port = 8080\n" } }),
      draw(FLOW),
      draw({
        ...FLOW,
        content: {
          source: `sequenceDiagram\n${[..."BCDEFGH"].map((to) => `A->>${to}: hi\n`).join("")}`,
        },
      }),
    ];
    const session = join(app.path, "session.jsonl");
    const tmux = (...args) =>
      succeed(["tmux", "-u", "-S", join(app.path, "tmux"), ...args], {
        CALLS: JSON.stringify(calls),
      });
    const screenShows = async (pattern) => {
      for (let tries = 0;; tries++) {
        const screen = await tmux("capture-pane", "-p");
        if (pattern.test(screen) || tries === 600) return assert.match(screen, pattern);
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    };
    await tmux("new", "-d", "-x", "120", "-y", "120", ...scripted, "--session", session, "draw");
    const started = [];
    try {
      await screenShows(
        new RegExp(`show-me[^]*└─ ${LABEL}\n[^]*\\+port = 8080[^]*│ +test[^]*Finished`),
      );
      const pid = Number(await tmux("display", "-p", "#{pane_pid}"));
      started.push(pid, ...await descendantsOf(pid));
      await tmux("resize-window", "-x", "60");
      await screenShows(
        /└─ a label that is too long for the narrow window, but not\n.*↪ +for the wide one/,
      );
      await tmux("resize-window", "-x", "28");
      await screenShows(/In outline:[^]*A.*H: hi/);
      await tmux("resize-window", "-x", "20");
      await screenShows(/Widen the window/);
      await tmux("resize-window", "-x", "100");
      await screenShows(new RegExp(`└─ ${LABEL}\n[^]*│ +test`));
      await tmux("send-keys", "C-d");
      assert.deepEqual(await survivorsOf(started), []);
    } finally {
      await tmux("kill-server").catch(() => {});
    }
    const [tree] = resultsIn(Deno.readTextFileSync(session), "message");
    assert.equal(tree.text, "ready: The user can see the tree, checked at 118 columns (measured).");
    assert.equal(tree.details.evidence.environment.columnsSource, "measured");
  });
}
