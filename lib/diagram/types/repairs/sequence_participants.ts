// Repairs of the names of a sequence diagram's participants.
import { change, groups, idMaker, insertion, rewritten, trimmed } from "../../source/pieces.ts";
import type { SourcePiece } from "../../source/edited_source.ts";
import { DECLARATION, KEYWORD, mentions, statements } from "./sequence_statements.ts";

const QUOTED = /^"([^"]+)"$/;
// Other ways to give an id a label: `A[Web app]`, `A "Web app"`, `A: Web app`, `A (Web app)`.
const LABELLED = /^([\p{L}\p{N}_]+)(?: ?[[({]+"?([^"]+?)"?[\])}]+| "([^"]+)"|: +(.+))$/u;
// The label of a participant that has `@{…}` data, and the title of a box.
const OTHER_NAME =
  /^(?:create +)?(?:participant|actor) +[^\s"]+@\{.*\} as (".*")$|^box +[^"]*(".*")$/di;
const RESERVED = /[:<>+,]|^@|-[x)]/;

/** Corrects declarations: `participant "Web app" as W` → `participant W as Web app`. */
export function declarations(source: string): SourcePiece[] {
  const lines = statements(source);
  const used = new Set(lines.flatMap(mentions).map(({ text }) => unquoted(text)));
  return rewritten(lines, (written) => {
    const line = written.replace(
      /^(?:(create) +|(?:database|queue|entity|control|boundary|collections) +)(?!participant |actor )(?=[\w"][^:>]*$)/,
      (_, create) => `${create ? "create " : ""}participant `,
    );
    const [, id, alias] = DECLARATION.exec(line) ?? [];
    if (!id || used.has(unquoted(id))) return line;
    const keyword = /^(?:create +)?\w+/i.exec(line)![0];
    if (alias) {
      const isSwapped = QUOTED.test(id)
        ? /^\S+$/.test(alias) || used.has(alias)
        : /\s/.test(id) && used.has(alias);
      return isSwapped ? `${keyword} ${alias} as ${unquoted(id)}` : line;
    }
    const [, own, ...labels] = LABELLED.exec(id) ?? [];
    // In `User (web)`, the id is part of the label.
    const label = /^\S{3,} \([^"]/.test(id) ? id : labels.join("");
    if (own && used.has(own)) return `${keyword} ${own} as ${label}`;
    return /^\w+(?:, *\w+)+$/.test(id) ? line.replace(/, */g, `\n${keyword} `) : line;
  });
}

/** Removes the quotes around the names of participants and boxes, which Mermaid would draw. */
export function quotedNames(source: string): SourcePiece[] {
  const lines = statements(source);
  const names = [
    ...groups(lines, DECLARATION).map(trimmed),
    ...groups(lines, OTHER_NAME),
    ...lines.flatMap(mentions),
  ];
  return change(names, unquoted);
}

function unquoted(name: string): string {
  return name.replace(QUOTED, "$1");
}

/** Renames participants that Mermaid cannot take: `Loop` becomes `participant Loop_ as Loop`. */
export function reservedIds(source: string): SourcePiece[] {
  const idFor = idMaker(source);
  const isReserved = (id: string): boolean =>
    KEYWORD.test(id) || (RESERVED.test(id) && !id.includes("@{"));
  const renamed = (id: string): string => isReserved(id) ? idFor(id) : id;
  const declared = new Set<string>();
  return statements(source).flatMap((statement) => {
    const [id, alias] = groups(statement, DECLARATION).map(trimmed);
    if (id) {
      declared.add(id.text);
      if (!isReserved(id.text)) return [];
      return change(id, idFor(id.text) + (alias ? "" : ` as ${id.text}`));
    }
    const named = mentions(statement);
    const fresh = [...new Set(named.map(({ text }) => text))].filter((id) => !declared.has(id));
    for (const id of fresh) declared.add(id);
    const edits = change(named, renamed);
    if (!fresh.some(isReserved)) return edits;
    // All that are new here are declared, so that their order is kept.
    const lines = fresh.map((id) => `participant ${renamed(id)} as ${id}\n${statement.indent}`);
    return [insertion(statement.start, lines.join("")), ...edits];
  });
}
