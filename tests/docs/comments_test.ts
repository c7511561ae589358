// Runs the examples in the library's comments. `deno test --doc` would load the library for each.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inProject } from "../process.ts";
import { scratchFolder } from "../scratch_folder.ts";
import { readPage } from "./pages.ts";

const SOURCES = readdirSync(inProject("lib"), { recursive: true }).map((name) => `lib/${name}`)
  .filter((path) => path.endsWith(".ts")).concat("functions/mermaid/mod.ts").sort();

const examples = SOURCES.flatMap((path) =>
  [...readPage(path).matchAll(/^ *\* ```ts\n([^]*?)^ *\* ```$/gm)].map((found) => ({
    path,
    line: found.input.slice(0, found.index).split("\n").length,
    code: found[1].replace(/^ *\* ?/gm, ""),
  }))
);
assert(examples.length > 0);

for (const { path, line, code } of examples) {
  Deno.test(`the example at ${path}:${line} runs`, async () => {
    const resolved = (specifier) => new URL(specifier, pathToFileURL(inProject(path))).href;
    using folder = scratchFolder();
    await import(folder.write("example.ts", code.replace(/(?<= from ")\.[^"]*/g, resolved)));
  });
}
