import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

function* markdownFiles(folder: string): Generator<string> {
  const entries = readdirSync(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* markdownFiles(path);
    else if (entry.isFile() && /\.md$/i.test(entry.name)) yield path;
  }
}

/** Real Markdown: up to 120 distinct documents of 4 to 100 kB, with a fence, from our packages. */
export function realDocuments(): { path: string; text: string }[] {
  const paths = new Map<string, string>();
  for (const path of markdownFiles(join(import.meta.dirname!, "../../node_modules"))) {
    const text = readFileSync(path, "utf8");
    const suits = text.length >= 4_000 && text.length <= 100_000 && text.includes("```");
    if (suits && !paths.has(text)) paths.set(text, path);
  }
  return [...paths].slice(0, 120).map(([text, path]) => ({ path, text }));
}
