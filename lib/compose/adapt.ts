import { type FencedBlock, listBlocks, type TableBlock } from "../split/blocks.ts";
import { diagramFence } from "./diagram.ts";
import { type Passage, readsAsChat, type Work } from "./job.ts";
import { redrawTables } from "./table/redraw_tables.ts";

/** Replaces the diagrams and tables that the destination cannot show, wherever they stand. */
export async function adapt(markdown: string, work: Work): Promise<Passage[]> {
  const { job } = work;
  const redraws = !job.destination!.tables && markdown.includes("|");
  if (!redraws && !/mermaid/i.test(markdown)) return [{ text: markdown }];
  const blocks = listBlocks(markdown, { chat: readsAsChat(job) })
    .filter((block) => block.kind === "table" ? redraws : /^mermaid(?!\S)/i.test(block.info));
  const tables = blocks.filter((block) => block.kind === "table");
  const redrawn = await redrawTables(tables, { markdown, ...work });

  const passages: Passage[] = [];
  let done = 0;
  for (const block of blocks) {
    const passage = block.kind === "table"
      ? redrawn.get(block)
      : await diagramFence(block.content, work);
    if (!passage) continue;
    passages.push(
      { text: markdown.slice(done, block.start) },
      inPlace(passage, { block, markdown }),
    );
    done = block.end;
  }
  return [...passages, { text: markdown.slice(done) }];
}

/** Keeps the new text inside the block's quotes and lists, and apart from the line after it. */
function inPlace(
  passage: Passage,
  { block, markdown }: { block: FencedBlock | TableBlock; markdown: string },
): Passage {
  const nest = (text: string): string =>
    block.prefix === "" ? text : text.replaceAll("\n", `\n${block.prefix}`);
  const followed = /^\r?\n[ \t>]*[^\s>]/.test(markdown.slice(block.end, block.end + 100));
  const gap = followed && !passage.text.endsWith("```") ? `\n${block.prefix.trimEnd()}` : "";
  const { diagram } = passage;
  return {
    ...passage,
    text: nest(passage.text) + gap,
    diagram: diagram && { ...diagram, asCode: nest(diagram.asCode) },
  };
}
