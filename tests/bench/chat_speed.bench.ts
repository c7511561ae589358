import { compose, relay } from "../../lib/mod.ts";
import { realDocuments } from "../split/corpus.ts";
import { markdownToFormattable, slackifyMarkdown, telegramifyMarkdown } from "./converters.ts";
import { race, type Row } from "./measure.ts";
import { answersIn, chunksOf, filled, heapGrowth, liveHeap, MB } from "./texts.ts";

const DESTINATIONS = [
  "slack-mrkdwn",
  "telegram-html",
  "telegram-rich",
  "slack-markdown",
  "terminal",
];
const PEERS = [
  {
    name: "slackify-markdown",
    to: "slack-mrkdwn",
    convert: slackifyMarkdown,
    least: { documents: 4.5, answers: 4.5 },
  },
  {
    name: "telegramify-markdown",
    to: "telegram-html",
    convert: (text) => telegramifyMarkdown(text, "escape"),
    least: { documents: 5.5, answers: 5 },
  },
  {
    name: "@gramio/format",
    to: "telegram-html",
    convert: markdownToFormattable,
    least: { documents: 0.35, answers: 0.3 },
  },
];

function ready(result) {
  if (result.defects[0]) throw new Error(result.defects[0].message);
  return result;
}

/** How much a relay's heap grows, less the `delivered` parts that its result must list. */
async function relayGrowth(text, to): Promise<number> {
  const kept = [];
  const growth = await heapGrowth(async (watch) => void kept.push(await relayed(text, to, watch)));
  const withResult = liveHeap();
  kept.pop();
  // The growth is measured from the first megabyte to the ninth.
  return growth - 0.8 * (withResult - liveHeap());
}

const composed = async (content, to) => ready(await compose({ to, items: [{ content }] }));
const relayed = async (text, to, watch?) =>
  ready(await relay(ReadableStream.from(chunksOf(text, watch)), { to, send() {} }));

/** Each file has a model's answer as `text` on each line. They are measured after the documents. */
export default async function* (files: string[]): AsyncGenerator<Row> {
  const documents = realDocuments().map(({ text }) => text);
  const answers = answersIn(files).map(({ text }) => text);
  for (const [kind, texts] of Object.entries({ documents, answers })) {
    if (texts.length === 0) continue;
    const each = (convert) => async () => {
      for (const text of texts) await convert(text);
    };
    const times = await race({
      ...Object.fromEntries(DESTINATIONS.map((to) => [to, each((text) => composed(text, to))])),
      ...Object.fromEntries(PEERS.map(({ name, convert }) => [name, each(convert)])),
    }, { rounds: 5, warmUp: 2 });
    const work = (to) => `\`compose\` for \`${to}\`, ${texts.length} real ${kind}`;
    for (const { name, to, least } of PEERS) {
      const ratio = times[name] / times[to];
      const speed = 1000 * texts.join("").length / MB / times[to];
      yield {
        work: work(to),
        measured: `${speed.toFixed(1)} MB/s, ${ratio.toFixed(2)} times as fast as ${name}`,
        target: { text: `${least[kind]} times`, met: ratio >= least[kind] },
      };
    }
    for (const to of DESTINATIONS.slice(2)) {
      const ratio = times[to] / times["telegram-html"];
      yield {
        work: work(to),
        measured: `${ratio.toFixed(2)} times the time for \`telegram-html\``,
        target: { text: "at most 2 times", met: ratio <= 2 },
      };
    }
  }

  const small = filled(documents.join("\n\n"), MB);
  const large = filled(`${small.slice(0, -2)}\n\n`, 10 * MB);
  for (const to of DESTINATIONS) {
    const times = await race({
      small: () => composed(small, to),
      large: () => composed(large, to),
      smallRelay: () => relayed(small, to),
      largeRelay: () => relayed(large, to),
    }, { rounds: 3, warmUp: 0 });
    const [whole, live] = [times.large / times.small, times.largeRelay / times.smallRelay];
    const held = await relayGrowth(large, to);
    yield {
      work: `\`compose\` and \`relay\` for \`${to}\`, 10 MB against 1 MB`,
      measured: `${whole.toFixed(1)} and ${live.toFixed(1)} times the time; ` +
        `the relay's heap grew ${(held / MB).toFixed(1)} MB besides its result`,
      target: { text: "at most 13 times; flat", met: Math.max(whole, live) <= 13 && held < 2 * MB },
    };
  }
}
