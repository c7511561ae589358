import { compose, type ComposeItem } from "../../lib/compose/compose.ts";
import { fakeMermaid } from "../compose/fake_mermaid.ts";
import { race, type Row } from "./measure.ts";

const HTTP_CAP = 4 * 2 ** 20;
const TABLE = "|a|\n|-|\n";
const WIDE = `${"|a".repeat(990)}\n${"|-".repeat(990)}\n`;
const DEEP = "> ".repeat(90);

/** How each hostile text starts, and what then fills it. */
const TEXTS: Record<string, [start: string, unit: string]> = {
  "one-letter rows": [TABLE, "x\n"],
  "CJK rows": ["|a|b|\n|-|-|\n", "|東京😀|é|\n"],
  "tiny tables": ["", `${TABLE}\n`],
  "990 columns": [WIDE, "x\n"],
  "990 columns in deep quotes": [WIDE.replace(/^\|/gm, `${DEEP}|`), `${DEEP}x\n`],
  "one endless row": [TABLE, "|"],
  "one cell of marks": [`${TABLE}|`, "``a`**b [c]("],
  "Mermaid fences": ["", "```mermaid\na\n```\n"],
  "empty fences": ["", "```\n"],
  "lines like HTML": ["<!-- -->\n", "<\n"],
};

function filled([start, unit]: [string, string]): ComposeItem {
  const times = (HTTP_CAP - start.length) / new TextEncoder().encode(unit).length;
  return { content: start + unit.repeat(times) };
}

export default async function* (): AsyncGenerator<Row> {
  let worst = { ms: 0, what: "" };
  for (const [name, text] of Object.entries(TEXTS)) {
    const items = [filled(text)];
    const run = (to: "discord" | "github") => () =>
      compose({ to, items }, { mermaid: fakeMermaid() });
    const times = await race({ discord: run("discord"), github: run("github") }, {
      rounds: 1,
      warmUp: 0,
    });
    for (const [to, ms] of Object.entries(times)) {
      if (ms > worst.ms) worst = { ms, what: `${name}, to ${to}` };
    }
  }
  yield {
    work: "`compose`, 4 MiB of hostile tables and fences",
    measured: `at worst ${worst.ms.toFixed(0)} ms (${worst.what})`,
    target: { text: "at most 2 s", met: worst.ms <= 2000 },
  };
}
