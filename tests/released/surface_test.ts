import assert from "node:assert/strict";
import { inProject } from "../process.ts";
import { publicSurface } from "./surface.ts";

const [FIRST, SECOND] = ["c7c4474", "d403e06"].map((release) =>
  Deno.readTextFileSync(inProject(`tests/released/${release}.txt`)).trim().split("\n")
);
const RELEASED = [...new Set([...FIRST, ...SECOND])];
const BOUND = /^(.* (min|max)(?:imum|Length|Items)) (-?\d+)$/;

/** The released facts that no longer hold, and new demands on a released request. */
function breaks(current: string[]): string[] {
  const holds = (fact) => {
    const [, subject, side, value] = BOUND.exec(fact) ?? [];
    if (!subject) return current.includes(fact);
    const now = current.find((each) => each.startsWith(`${subject} `))?.split(" ").at(-1);
    return now === undefined || (side === "max" ? +now >= +value : +now <= +value);
  };
  const isNewDemand = (fact) => {
    const [, object] = /^((?:tool |schema (?:\w+Request|TreeNode|Statement)).*) requires /
      .exec(fact) ?? [];
    return RELEASED.includes(`${object} is object`) && !RELEASED.includes(fact);
  };
  return [...RELEASED.filter((fact) => !holds(fact)), ...current.filter(isNewDemand)];
}

Deno.test("every released export, route, field, tool, flag, setting and entry still stands", async () => {
  assert.deepEqual(breaks(await publicSurface()), []);
});

Deno.test("a lost field, a tighter bound and a new required field each count as a break", () => {
  const lost = "schema SplitRequest.header is boolean";
  const bound = "schema SplitRequest.maxParts maximum 99999";
  const demand = "schema SplitRequest requires to";
  const changed = RELEASED.filter((fact) => fact !== lost)
    .map((fact) => fact === bound ? fact.slice(0, -1) : fact);
  assert.deepEqual(breaks([...changed, demand]), [lost, bound, demand]);
});
