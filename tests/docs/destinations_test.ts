import assert from "node:assert/strict";
import { figure } from "../../lib/text/wording.ts";
import { cellsOf } from "../../lib/markdown/table.ts";
import { DESTINATIONS } from "../../lib/destinations/destinations.ts";
import { inProject } from "../process.ts";

const page = Deno.readTextFileSync(inProject("docs/compose.md"));

Deno.test("the manual lists each destination with its limit and width", () => {
  const [, , ...rows] = page.match(/^\| `to` .*(?:\n\|.*)+/m)[0].split("\n").map(cellsOf);
  const listed = rows.flatMap((row) =>
    row[0].match(/(?<=`)[a-z-]+(?=`)/g).map((to) => [to, [row[1], row.at(-1)]])
  );
  const known = Object.entries(DESTINATIONS).map((
    [to, { limit, columns }],
  ) => [to, [figure(limit), `${columns}`]]);
  assert.deepEqual(Object.fromEntries(listed), Object.fromEntries(known));
});
