import assert from "node:assert/strict";
import { CutChecker } from "../../lib/split/checks/cut_checker.ts";
import { checkPart, type PartRules } from "../../lib/split/checks/rules.ts";
import { split } from "../../lib/split/split.ts";
import { UNITS } from "../../lib/text/units.ts";
import { judge } from "./judge.ts";
import { F } from "./texts.ts";

const rules: PartRules = { limit: 60, unit: UNITS.bytes, fences: "commonmark" };
const chat: PartRules = { ...rules, fences: "chat" };
const defect = (text: string, given = rules, start = 0): string | undefined =>
  (checkPart({ text, size: 1, start, end: 9 }, { after: 0, rules: given }) ??
    new CutChecker(given).check({ text, warnings: [] }, { source: text, offset: 0 }))?.code;

Deno.test("a part over the limit is caught, whatever size it claims", () => {
  assert.equal(defect("é".repeat(30)), undefined);
  assert.equal(defect("é".repeat(31)), "part-too-large");
});

Deno.test("a fence left open is caught", () => {
  assert.equal(defect(`a\n\nb\n\n${F}\nc\n${F}`), undefined);
  assert.equal(defect(`<!--\n\na\n${F}\n-->`), undefined);
  const open = [
    `${F}\na`,
    `\`${F}\na\n${F}`,
    `${F}\na\n    ${F}`,
    `> ${F}\n> a\n${F}`,
    `~~~\n~~~\n\na\n\n1. b\n\n    ~~~`,
  ];
  for (const text of open) assert.equal(defect(text), "fence-unclosed", text);
});

Deno.test("a fence that chat would misread is caught", () => {
  for (const text of [`${F}\na\nb ${F} c\n${F}`, `> ${F}\n> a\n\nb`]) {
    assert.deepEqual([defect(text), defect(text, chat)], [undefined, "fence-unclosed"], text);
  }
});

Deno.test("a gap between ranges is caught", () => {
  assert.equal(defect("a", rules, 1), "input-not-covered");
});

Deno.test("a part must be exactly its slice, in a frame that adds no words", () => {
  const source = "do delete it";
  const passes = (text, framing) =>
    !new CutChecker(rules).check({
      text,
      warnings: [],
      framing: { lead: "", from: 0, to: source.length, tail: "", edits: [], ...framing },
    }, { source, offset: 0 });
  assert.ok(passes(`> **${source}**`, { lead: "> **", tail: "**" }));
  assert.ok(!passes("do not delete it"));
  assert.ok(!passes("do not delete it", { edits: [{ start: 3, end: 3, text: "not " }] }));
  assert.ok(!passes("do  delete it"));
  assert.ok(!passes(`never ${source}`, { lead: "never " }));
  assert.ok(!passes(`${source} all`, { tail: " all" }));
  assert.ok(!passes("delete it", { from: 3 }));
  assert.ok(!passes("do delete", { to: 9 }));
  assert.ok(!passes(""));
});

Deno.test("the tests' own judge catches a careless cut", () => {
  const faults = judge(`${F}js\none\ntwo\n${F}`, [`${F}js\none`, `two\n${F}`], 20);
  assert.ok(faults.some(({ kind }) => kind === "code-became-prose"));
});

Deno.test("spaces after U+FEFF are indentation only at the start of the input", () => {
  assert.deepEqual(split(`\n\ufeff    ${F}`, { limit: 8 }).defects, []);
  const checker = new CutChecker(rules);
  const check = (text, source, offset) => checker.check({ text, warnings: [] }, { source, offset });
  assert.equal(check("", "\ufeff    ", 0), undefined);
  assert.equal(check("code", "code", 5).code, "input-not-covered");
});
