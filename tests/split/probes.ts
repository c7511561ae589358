// Small inputs, one hard feature each. Every one is judged at several limits.
import { F, rows } from "./texts.ts";

const code = (count: number, prefix = "") => rows(count, (i) => `${prefix}let v${i} = f(${i});`);

export const PROBES = {
  "fence between prose": `Intro\n\n${F}js\n${code(40)}\n${F}\n\nEnd`,
  "fence at offset 0": `${F}sh\n${"ls\n".repeat(200)}${F}`,
  "fence under a heading": `### build\n\n${F}text\n${code(40)}\n${F}\n`,
  "two fences": `${F}js\n${code(20)}\n${F}\nprose between\n${F}py\n${code(20)}\n${F}`,
  "bare fence": `${F}\n${code(40)}\n${F}`,
  "tilde fence": `Intro\n\n~~~js\n${code(40)}\n~~~\n\nEnd`,
  "fence in a longer fence": `Intro\n\n\`${F}md\n${F}js\n${code(40)}\n${F}\n\`${F}\n\nEnd`,
  "fence in a list": `1. Step\n\n   ${F}js\n${code(40, "   ")}\n   ${F}\n\nEnd`,
  "fence in a deep list": `1. Step\n   - Sub\n\n     ${F}js\n${
    code(40, "     ")
  }\n     ${F}\n\nEnd`,
  "fence in a quote": `> ${F}js\n${code(40, "> ")}\n> ${F}\n\nEnd`,
  "opener at the cut": `${"p".repeat(195)}\n${F}\nx\n${F}`,
  "indented code lines": `${F}py\n${"    pass\n".repeat(60)}${F}`,
  "one long code line": `${F}js\n${"x".repeat(700)}\n${F}`,
  "CRLF": `Intro\n\n${F}js\n${code(40)}\n${F}\n\nEnd`.replaceAll("\n", "\r\n"),
  "nested bullets": `- a\n${rows(30, (i) => `    - item number ${i}`)}`,
  "table": `| k | v |\n|---|---|\n${rows(40, (i) => `| key${i} | ${i} |`)}`,
  "code span at the cut": `${"word ".repeat(37)}\`git commit --amend\` done ${"word ".repeat(20)}`,
  "no separator": `hi\n${"z".repeat(2500)}`,
  "surrogate pairs": `a${"😀".repeat(300)}`,
  "joined emoji": `a${"👩‍👩‍👧".repeat(80)}`,
};
