import { execFileSync } from "node:child_process";
import { SplitStream } from "../../lib/split/split_stream.ts";
import { documentsWithDefinitions, realDocuments } from "../split/corpus.ts";
import { judge } from "../split/judge.ts";
import { median, race, type Row } from "./measure.ts";
import { LIMIT as limit, SPLITTERS } from "./splitters.ts";
import { chunksOf, filled, heapGrowth, MB } from "./texts.ts";

type Times = Record<keyof typeof SPLITTERS, number>;

const ready = SPLITTERS.ours();
const langChain = await SPLITTERS.theirs();

export default async function* (): AsyncGenerator<Row> {
  const documents = realDocuments().map(({ text }) => text);
  const real = documents.join("\n\n");
  const defining = documentsWithDefinitions().map(({ text }) => text).join("\n\n");
  yield* speed(filled(real, MB), { name: "1 MB of real Markdown", warm: 1.25, first: 0.4 });
  yield* speed(defining, {
    name: `${Math.round(defining.length / 1_000)} kB with many link definitions`,
    warm: 0.75,
    first: 0.22,
  });

  const right = { ours: 0, theirs: 0 };
  for (const each of documents) {
    if (judge(each, ready(each), limit).length === 0) right.ours++;
    if (judge(each, await langChain(each), limit).length === 0) right.theirs++;
  }
  const share = (count: number): string =>
    `${count} (${Math.round(100 * count / documents.length)}%)`;
  yield {
    work: `real documents split without a fault at 2000, of ${documents.length}`,
    measured: `${share(right.ours)}; LangChain ${share(right.theirs)}`,
    target: { text: "all", met: right.ours === documents.length },
  };

  const shapes = {
    "real text": real,
    "one endless line": "A word or two. ",
    "only backticks": "`",
    "deep quotes": `${"> ".repeat(50)}quoted\n`,
    "emoji": "👩‍👩‍👧🇯🇵",
  };
  for (const [name, pattern] of Object.entries(shapes)) yield await growth(name, pattern);
}

/** Our speed against LangChain's. `warm` and `first` are the least that it must be. */
async function* speed(
  text: string,
  { name, warm, first }: { name: string; warm: number; first: number },
): AsyncGenerator<Row> {
  const row = (when: string, least: number, { ours, theirs }: Times): Row => ({
    work: `\`split\`, ${name} at ${limit}, ${when}`,
    measured: `${ours.toFixed(1)} ms; LangChain ${theirs.toFixed(1)} ms; ` +
      `${(theirs / ours).toFixed(2)} times as fast`,
    target: { text: `${least} times`, met: theirs >= least * ours },
  });
  const contenders = { ours: () => ready(text), theirs: () => langChain(text) };
  yield row("warm", warm, await race(contenders, { rounds: 61, warmUp: 40 }));

  const rounds = Array.from({ length: 7 }, () => ({
    ours: firstCalls("ours", text),
    theirs: firstCalls("theirs", text),
  }));
  yield row("the first ten calls of a process", first, {
    ours: median(rounds.map(({ ours }) => ours)),
    theirs: median(rounds.map(({ theirs }) => theirs)),
  });
}

function firstCalls(splitter: keyof Times, input: string): number {
  const script = `${import.meta.dirname}/first_splits.ts`;
  const args = ["run", "-A", "--no-lock", "--node-modules-dir=none", script, splitter];
  return Number(execFileSync(Deno.execPath(), args, { input, encoding: "utf8" }));
}

async function growth(name: string, pattern: string): Promise<Row> {
  const small = filled(pattern, MB);
  // A long pattern is cut to the small text, so that both are of the same stuff.
  const large = filled(pattern.length > MB ? `${small}\n\n` : pattern, 10 * MB);
  // Ten small runs against one large, so that both last as long and meet the same noise.
  const times = await race({
    small: () => Array.from({ length: 10 }, () => ready(small).length),
    large: () => ready(large),
    smallStream: async () => {
      for (let run = 0; run < 10; run++) await stream(small);
    },
    largeStream: () => stream(large),
  }, { rounds: 7, warmUp: 1 });
  const whole = 10 * times.large / times.small;
  const streamed = 10 * times.largeStream / times.smallStream;
  const held = await heapGrowth((watch) => stream(large, watch));
  return {
    work: `\`split\` and \`SplitStream\`, 10 MB against 1 MB: ${name}`,
    measured: `${whole.toFixed(1)} and ${streamed.toFixed(1)} times the time; ` +
      `the stream's heap grew ${(held / MB).toFixed(2)} MB`,
    target: {
      text: "at most 13 times; under 1 MB",
      met: Math.max(whole, streamed) <= 13 && held < MB,
    },
  };
}

async function stream(text: string, watch?: (at: number) => void): Promise<void> {
  const splitter = new SplitStream({ limit });
  await ReadableStream.from(chunksOf(text, watch)).pipeThrough(splitter).pipeTo(
    new WritableStream(),
  );
  if ((await splitter.result).status !== "ready") throw new Error("The stream was not ready.");
}
