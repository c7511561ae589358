import type { Finding } from "../../result.ts";
import type { Branch } from "./outline.ts";

// A name, or the slash that opens an absolute path.
const SEGMENT = /^[/\\]|[^/\\]+/g;
// In a path that git has quoted, a backslash is part of a name.
const QUOTED_SEGMENT = /^\/|[^/]+/g;
// Git quotes a path only when it has something to escape.
const GIT_QUOTED = /^"(?=.*\\)(?:[^"\\]|\\[0-3][0-7]{2}|\\[abfnrtv"\\])*"$/;

/** The names along one listed path, each with its offset. `.` and empty names are left out. */
export function segmentsOf(listed: string): { label: string; offset: number }[] {
  const matches = GIT_QUOTED.test(listed)
    ? unquote(listed).matchAll(QUOTED_SEGMENT)
    : listed.trim() === ""
    ? []
    : listed.matchAll(SEGMENT);
  return Array.from(matches, (match) => ({ label: match[0], offset: match.index }))
    .filter(({ label }) => label !== ".");
}

/** Merges paths into a tree. Nodes stand in the order of their first mention. */
export function branchesOfPaths(paths: string[]): Branch[] {
  const roots: Branch[] = [];
  const known = new Map<string, Branch>();
  for (const [index, listed] of paths.entries()) {
    let siblings = roots;
    let key = "";
    for (const { label, offset } of segmentsOf(listed)) {
      key += `\n${label}`;
      let branch = known.get(key);
      if (!branch) {
        branch = { label, path: `content.paths[${index}]`, offset, children: [] };
        known.set(key, branch);
        siblings.push(branch);
      }
      siblings = branch.children;
    }
  }
  return roots;
}

/** One warning for each way in which the list was read generously, at its first instance. */
export function pathWarnings(paths: string[]): Finding[] {
  const readings: [string, (path: string) => boolean][] = [
    ["Skipped blank paths.", (path) => path.trim() === ""],
    ["Undid git's quoting of paths.", (path) => GIT_QUOTED.test(path)],
    ["Read backslashes as separators.", (path) => path.includes("\\") && !GIT_QUOTED.test(path)],
  ];
  return readings.flatMap(([message, applies]) => {
    const index = paths.findIndex(applies);
    return index < 0 ? [] : { code: "input-normalised", message, path: `content.paths[${index}]` };
  });
}

/** `"caf\303\251"` → `café`. An escape for something unprintable stays as git wrote it. */
function unquote(quoted: string): string {
  return quoted.slice(1, -1).replace(/(?:\\[0-7]{3})+|\\["\\]/g, (escape) => {
    if (escape.length === 2) return escape[1]!;
    const bytes = Uint8Array.from(escape.split("\\").slice(1), (octal) => parseInt(octal, 8));
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    return /[\p{Control}\u2028\u2029\ufffd]/u.test(text) ? escape : text;
  });
}
