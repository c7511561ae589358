import assert from "node:assert/strict";
import { entryPoint, inProject, run } from "../process.ts";
import { scratchFolder } from "../scratch_folder.ts";

Deno.test("the diagram page's library example runs", async () => {
  using folder = scratchFolder();
  const [, example] = /^```ts\n([^]*?)^```/m.exec(
    Deno.readTextFileSync(inProject("docs/diagrams.md")),
  );
  const local = example.replace("show-me-edge/chromium", inProject("functions/mermaid/mod.ts"))
    .replace('"show-me-edge"', JSON.stringify(inProject("lib/mod.ts")));
  const { stdout } = await run(entryPoint("").with(-1, folder.write("example.ts", local)));
  assert.equal(stdout, "ready mermaid.svg mermaid.mmd mermaid.png\n");
});
