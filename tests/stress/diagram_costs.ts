// For each way that a diagram can grow, the largest source that the limits let in.
import { chromiumMermaid } from "../../functions/mermaid/mod.ts";
import { SOURCE_LIMITS } from "../../lib/forms/limits.ts";
import { render } from "../../lib/forms/render.ts";
import { EXAMPLES } from "../diagram/types/examples.ts";
import { descendantsOf } from "../process.ts";
import { LARGE_DIAGRAMS } from "./large_diagrams.ts";
import { cpuSeconds, expect, TARGETS } from "./probes.ts";

// Just under each of the limits, largest first.
const COUNTS = [25_000, 16_000, 9990, 4990, 2490, 1990, 990, 490, 195, 95, 60, 38, 24, 12, 4];
const REFUSALS = ["diagram-too-large", "source-syntax", "content-lost"];
const LABELS = { words: "ab ", word: "x", rows: "a<br>" };

const GROWING = [
  ...Object.entries(LARGE_DIAGRAMS).flatMap(([type, ways]) =>
    Object.entries(ways).map(([way, grow]) => [`${type} ${way}`, grow])
  ),
  ...Object.entries(EXAMPLES).flatMap(([type, source]) =>
    Object.entries(LABELS).map(([way, piece]) => [
      `${type} label of ${way}`,
      (count) => source.replace("Probe", `${piece.repeat(count)}z`),
    ])
  ),
];

/** The processor time of the host, its workers and the browser so far. */
async function drawingSeconds(): Promise<number> {
  return [Deno.pid, ...await descendantsOf(Deno.pid)].reduce(
    (sum, pid) => sum + cpuSeconds(pid),
    0,
  );
}

/** Draws each source as a picture and as text. None may be slow, or be told to try again. */
export async function diagramCosts(only = ""): Promise<void> {
  await using mermaid = chromiumMermaid();
  const draw = (source, formats) =>
    render({ form: "mermaid-source", content: { source }, formats }, { mermaid });
  for (const [name, grow] of GROWING.filter(([name]) => new RegExp(only).test(name))) {
    for (const format of ["svg", "txt"]) {
      for (const count of COUNTS) {
        if (count > 5000 && grow(1000).length > 25_000) continue;
        const source = grow(count);
        if (source.length > SOURCE_LIMITS.sourceLength) continue;
        // Starting the worker and the browser is no part of this source's cost.
        await draw("graph TD\na", [format]);
        const before = await drawingSeconds();
        const { defects: [{ code = "ready" } = {}] } = await draw(source, [format]);
        const seconds = await drawingSeconds() - before;
        const summary = `${name}, ${count} as ${format}: ${code}`;
        if (seconds > 2) console.log(`${summary} in ${seconds.toFixed(1)} s`);
        expect(code !== "environment" && seconds <= TARGETS.diagramSeconds, summary);
        if (!REFUSALS.includes(code)) break;
      }
    }
  }
}
