// The grammar of a link's definition:  [label]: address "Title"

const MAX_LABEL_LENGTH = 999;
const LABEL = /\[[^[\]\\]*(?:\\.[^[\]\\]*){0,999}\]:/y;
const ADDRESS = /(?:<([^<>]*)>|([^ \t\n<][^ \t\n]*))/.source;
const TITLE = /(?:"[^"]*"|'[^']*'|\([^()]*\))/.source;
const OPEN_TITLE = /(?:"[^"]*|'[^']*|\([^()]*)/.source;

const REST = new RegExp(`\\s*(?!\\s)${ADDRESS}(?:[ \\t]+${TITLE})?[ \\t]*$`, "y");
// The address, and the end of the title, may be on the next line.
const REST_OF_LINE = new RegExp(
  `[ \\t]*(?:$|${ADDRESS}(?:[ \\t]*|[ \\t]+(?:${TITLE}\\s*|${OPEN_TITLE}))$)`,
  "y",
);
const FOOTNOTE = /^\[\^[^\s\]]+\]:/;
const NOWHERE = /\s*(?:#|<>)(?:\s|$)/y;

/** Returns the `[label]` of the `[label]:` that starts a text, or an empty string. */
export function labelOf(text: string): string {
  LABEL.lastIndex = 0;
  const length = LABEL.test(text) ? LABEL.lastIndex - "[]:".length : 0;
  return length > 0 && length <= MAX_LABEL_LENGTH ? text.slice(0, length + 2) : "";
}

/** Like {@link labelOf}, if the line starts a footnote or, unless it interrupts text, a link's definition. */
export function definedLabel(line: string, interrupting: boolean): string {
  const isFootnote = line[1] === "^" && FOOTNOTE.test(line);
  const label = isFootnote || !interrupting ? labelOf(line) : "";
  REST_OF_LINE.lastIndex = label.length + 1;
  return label && (isFootnote || REST_OF_LINE.test(line)) ? label : "";
}

/** Reads a whole definition of a link. The address is as it was typed. */
export function parseDefinition(text: string): { label: string; address: string } | undefined {
  const label = labelOf(text).slice(1, -1);
  REST.lastIndex = label.length + "[]:".length;
  const found = label.trim() && label[0] !== "^" && REST.exec(text);
  return found ? { label, address: found[1] ?? found[2]! } : undefined;
}

/** Whether a link's definition leads nowhere, as `[//]: # (a note)` does. People write comments so. */
export function isComment(definition: string, label: string = labelOf(definition)): boolean {
  NOWHERE.lastIndex = label.length + 1;
  return NOWHERE.test(definition);
}
