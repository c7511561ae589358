// deno task fuzz [SEED] [RUNS]
import { fuzzSplit } from "../split/fuzz.ts";
import { fuzzRequests } from "./requests.ts";

const [seed = Date.now() % 2 ** 31, runs = 100_000] = Deno.args.map(Number);
console.log(`Seed ${seed}, ${runs} runs each`);
console.log("Requests:", await fuzzRequests({ seed, runs }));
await fuzzSplit({ seed, runs });
console.log("Markdown: no fault");
