// Runs every NAME.bench.ts in this folder, or those named on the command line.
import type { Row } from "./measure.ts";

const all = [...Deno.readDirSync(import.meta.dirname!)]
  .flatMap(({ name }) => /^(.+)\.bench\.ts$/.exec(name)?.[1] ?? []).sort();
const unknown = Deno.args.find((name) => !all.includes(name));
if (unknown) {
  console.error(`No benchmark "${unknown}". Choose from: ${all.join(", ")}.`);
  Deno.exit(2);
}

console.log("| work | measured | target | met |\n| --- | --- | --- | --- |");
for (const name of Deno.args.length > 0 ? Deno.args : all) {
  const benchmark: { default(): AsyncIterable<Row> } = await import(`./${name}.bench.ts`);
  for await (const { work, measured, target } of benchmark.default()) {
    const met = target === undefined ? "" : target.met ? "yes" : "**no**";
    console.log(`| ${work} | ${measured} | ${target?.text ?? ""} | ${met} |`);
    if (target?.met === false) Deno.exitCode = 1;
  }
}
