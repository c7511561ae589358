import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { inProject } from "./process.ts";

/** Each may import only itself and those before it. */
const ORDER = [
  ..."async text result input markdown math destinations stream log split forms".split(" "),
  ..."diagram compose events deliver senders mod.ts".split(" "),
].map((name) => `lib/${name}`).concat("functions", "cli", "action");

// Types and dynamic imports count. Examples in comments do not.
const IMPORT = /^(?! \*).*(?:from |import\(|import )"(\.[^"]+\.ts)"/gm;

const IMPORTS = new Map(
  ["lib", "functions", "cli", "action"]
    .flatMap((top) =>
      readdirSync(inProject(top), { recursive: true }).map((name) => `${top}/${name}`)
    )
    .filter((path) => path.endsWith(".ts"))
    .map((path) => {
      const found = [...Deno.readTextFileSync(inProject(path)).matchAll(IMPORT)];
      return [path, found.map(([, target]) => join(dirname(path), target))];
    }),
);

const rank = (path) => ORDER.findIndex((layer) => path === layer || path.startsWith(`${layer}/`));

function cyclesIn(imports) {
  const cycles = [];
  const done = new Set();
  const visit = (path, trail) => {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path].join(" → "));
    else if (!done.has(path)) {
      for (const target of imports.get(path) ?? []) visit(target, [...trail, path]);
      done.add(path);
    }
  };
  for (const path of imports.keys()) visit(path, []);
  return cycles;
}

Deno.test("every source file has a place in the order, and imports only from before it", () => {
  assert.deepEqual([...IMPORTS.keys()].filter((path) => rank(path) < 0), []);
  const upward = [...IMPORTS].flatMap(([path, targets]) =>
    targets.filter((target) => rank(target) > rank(path)).map((target) => `${path} → ${target}`)
  );
  assert.deepEqual(upward, []);
});

Deno.test("no file imports itself through others", () => {
  assert(IMPORTS.get("lib/text/ruler_for.ts").includes("lib/text/unicode_ruler.ts"));
  assert.deepEqual(cyclesIn(new Map([["a", ["b"]], ["b", ["a"]]])), ["a → b → a"]);
  assert.deepEqual(cyclesIn(IMPORTS), []);
});

Deno.test("only the Mermaid function loads the diagram engine", () => {
  const loaders = [...IMPORTS].filter(([path, targets]) =>
    !/^(lib\/diagram|functions\/mermaid)\//.test(path) &&
    targets.some((target) => target.startsWith("lib/diagram/"))
  );
  assert.deepEqual(loaders.map(([path]) => path), []);
});

Deno.test("an exported type's name is declared once", () => {
  const names = [...IMPORTS.keys()].flatMap((path) =>
    Deno.readTextFileSync(inProject(path)).match(/(?<=^export (?:interface|type|class) )\w+/gm) ??
      []
  );
  assert(names.includes("Verdict"));
  assert.deepEqual(names.filter((name, index) => names.indexOf(name) < index), []);
});
