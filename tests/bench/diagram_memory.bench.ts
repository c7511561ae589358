// Reads /proc, so Linux only.
import { seededGraphs } from "../diagram/seeded_graphs.ts";
import { descendantsOf } from "../process.ts";
import { startFunction } from "./diagram_function.ts";
import { median, type Row } from "./measure.ts";

const RENDERS = 1000;

export default async function* (): AsyncIterable<Row> {
  await using drawer = await startFunction();
  const graphs = await seededGraphs(RENDERS, { nodes: [5, 30], density: [1, 2] });
  const samples: number[] = [];
  for (const [index, content] of graphs.entries()) {
    await drawer.draw({ form: "mermaid", content, formats: [index % 20 ? "svg" : "png"] });
    if (index % 5 === 0) samples.push(await megabytes(drawer.pid));
  }
  const quarter = (at: number): number =>
    median(samples.slice(at * samples.length / 4, (at + 1) * samples.length / 4));
  const [peak, second, last] = [Math.max(...samples), quarter(1), quarter(3)];
  // The middles of the two quarters are half the renders apart.
  const rise = (last - second) / (RENDERS / 2) * 100;
  yield {
    work: "Memory of function, worker and browser over 1,000 flowcharts, one in 20 with a PNG",
    measured: `${peak} MB at most; ${second} MB in the second quarter, ${last} MB in the last, ` +
      `a rise of ${rise.toFixed(1)} MB for each 100`,
    // The heaps are still growing to their working size, by 4 to 7 MB for each 100.
    target: { text: "under 800 MB, and a rise under 10 MB", met: peak < 800 && rise < 10 },
  };
}

/** Proportional set sizes, so that pages which the browser's processes share count once. */
async function megabytes(pid: number): Promise<number> {
  let kilobytes = 0;
  for (const each of [pid, ...await descendantsOf(pid)]) {
    const rollup = await Deno.readTextFile(`/proc/${each}/smaps_rollup`).catch(() => "");
    kilobytes += Number(/^Pss: +(\d+)/m.exec(rollup)?.[1] ?? 0);
  }
  return Math.round(kilobytes * 1024 / 1e6);
}
