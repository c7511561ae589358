import assert from "node:assert/strict";
import { screenshot } from "../../lib/diagram/picture/screenshot.ts";
import { session } from "../diagram/picture/judge.ts";
import { EXAMPLES } from "../diagram/types/examples.ts";
import { actionsOf, chain, codesOf, fileOf, pngSize, svgSize, textsIn } from "./drawing.ts";
import { draw } from "./shared_mermaid.ts";

const warningsOf = ({ warnings }) => warnings.map(({ code }) => code);
const steps = (count, words = "Step") => Array.from({ length: count }, (_, n) => `${words} ${n}`);
const flow = (direction, labels) =>
  `flowchart ${direction}\n  ${labels.map((label, n) => `n${n}[${label}]`).join(" --> ")}`;

function previewScale(result) {
  const [width, height] = svgSize(fileOf(result));
  return Math.min(550 / width, 350 / height);
}

Deno.test("a lifeline stops at a label, and that spends no repair", async () => {
  const svg = fileOf(await draw("sequenceDiagram\n  A->>A: validate the token", { maxRepairs: 0 }));
  const lifeline = Number(/class="actor-line"[^>]* x1="([\d.]+)"/.exec(svg)[1]);
  const [, x, width] =
    /<rect class="plate" x="(\S+)" y="\S+" width="(\S+)"[^>]*fill="rgb\(255,255,255\)"[^>]*><text[^>]*>validate/
      .exec(svg).map(Number);
  assert.ok(x < lifeline && lifeline < x + width);
});

Deno.test("a plate has the colour of what is behind its text", async () => {
  const source = "sequenceDiagram\n  rect rgb(220,255,220)\n  A->>A: validate the token\n  end";
  assert.match(fileOf(await draw(source)), /class="plate"[^>]*fill="rgb\(220,255,220\)"/);
});

Deno.test("a text that a later line is painted over is lifted above it", async () => {
  const svg = fileOf(await draw(EXAMPLES.cynefin, { maxRepairs: 0 }));
  assert.ok(textsIn(svg).slice(-3).includes("Good Practices"));
});

Deno.test("nodes and groups share their colours, series do not, and edge labels have no border", async () => {
  const colours = async (source, pattern) =>
    new Set([...fileOf(await draw(source)).matchAll(pattern)].map(([, colour]) => colour));
  const actors = /<rect class="actor" fill="([^"]*)"/g;
  assert.equal((await colours("sequenceDiagram\n  A->>B: x\n  B->>C: y", actors)).size, 1);
  assert.equal((await colours(EXAMPLES.pie, /<path[^>]* fill="([^"]*)"/g)).size, 3);
  for (const type of ["flowchart", "state", "class", "er", "c4"]) {
    const borders = /class="edgeLabel"[^>]*><rect[^>]* stroke="([^"]*)"/g;
    assert.deepEqual([...await colours(EXAMPLES[type], borders)], ["none"]);
  }
});

Deno.test("with turn, a written direction is changed to fit, and the result says so", async () => {
  const sources = [
    flow("TD", steps(6)),
    "stateDiagram-v2\n  direction TB\n  a --> b\n  b --> c\n  c --> d\n  d --> e",
  ];
  for (const source of sources) {
    const kept = await draw(source, { maxHeight: 150 });
    assert.deepEqual(codesOf(kept), ["canvas-too-tall"]);
    assert.match(kept.defects[0].message, /set turn to true/);
    const turned = await draw(source, { maxHeight: 150, turn: true });
    assert.deepEqual(turned.repairs, [{
      action: "turn",
      detail: "Turned the diagram from TD to LR.",
    }]);
    assert.equal(fileOf(turned, "mmd"), source.replace(/TD|TB/, "LR"));
  }
});

Deno.test("a wide tree keeps its direction by spreading its leaves over rows", async () => {
  const leaves = steps(12, "Configuration").map((label) => label.replace(" ", ""));
  const result = await draw(`flowchart TD\n  root --> ${leaves.join(" & ")}`, { maxWidth: 1100 });
  assert.deepEqual([result.defects, actionsOf(result).at(-1)], [[], "stagger-leaves"]);
});

Deno.test("for a chat, the layout gives larger text, and turns only where it may", async () => {
  const source = flow("LR", steps(8, "A step that takes some time"));
  const [usual, kept, turned, spent] = [
    await draw(source),
    await draw(source, { chat: true }),
    await draw(source, { chat: true, turn: true }),
    await draw(source, { chat: true, turn: true, maxRepairs: 0 }),
  ];
  assert.ok(previewScale(usual) < previewScale(kept) && previewScale(kept) < previewScale(turned));
  assert.deepEqual([kept, turned, spent].map(actionsOf), [[], ["turn"], []]);
  assert.match(fileOf(turned, "mmd"), /^flowchart TD/);
});

Deno.test("for a chat, long messages are wrapped, and a small picture is left as it is", async () => {
  const source = `sequenceDiagram\n  A->>B: ${"a long message ".repeat(15)}`;
  assert.ok(
    previewScale(await draw(source, { chat: true })) > 2 * previewScale(await draw(source)),
  );
  const small = chain("a", "b");
  assert.equal(fileOf(await draw(small, { chat: true })), fileOf(await draw(small)));
});

Deno.test("text that is still too small for a preview gets a warning, in a chat only", async () => {
  const source = flow("TD", steps(40));
  assert.deepEqual(warningsOf(await draw(source, { chat: true })), ["text-small"]);
  assert.deepEqual(warningsOf(await draw(source)), []);
  assert.deepEqual(warningsOf(await draw(flow("TD", steps(8)), { chat: true })), []);
});

Deno.test("a chat's PNG is within the bounds of a photo", async () => {
  const options = { chat: true, formats: ["png"], maxWidth: 8192, maxHeight: 8192 };
  for (const source of [flow("LR", steps(12)), flow("LR", steps(70)), flow("TD", steps(99))]) {
    const [width, height] = pngSize(await draw(source, options));
    assert.ok(width + height <= 10_000, `${width} by ${height}`);
    assert.ok(Math.max(width / height, height / width) <= 20, `${width} by ${height}`);
  }
});

Deno.test("a chat's PNG is scaled down until it is under 10 MB", async () => {
  const svg = fileOf(await draw(chain("a")));
  const browser = { screenshot: (_, scale) => Promise.resolve("A".repeat(5e6 * scale ** 2)) };
  const { file, warnings } = await screenshot(svg, { browser, fitPreview: true });
  assert.ok(file.content.length * 0.75 <= 10e6);
  assert.deepEqual(warningsOf({ warnings }), ["png-scaled"]);
});

Deno.test("emoji are in colour in the PNG, and the SVG stays small", async () => {
  const result = await draw(chain("🟢 up 👩‍💻 1️⃣"), { formats: ["png"] });
  assert.ok(fileOf(result).length < 50_000);
  const greens = await session.use(({ page }) =>
    page.evaluate(async (png) => {
      const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      return data.filter((green, at) => at % 4 === 1 && green > data[at + 1] + 60).length;
    }, fileOf(result, "png")), new AbortController().signal);
  assert.ok(greens > 300, `${greens} green pixels`);
});
