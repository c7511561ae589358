// @ts-check
import { byId, element } from "./dom.js";

/** @typedef {Record<string, unknown>} Content */

/**
 * Fills the editor, and gives the function that reads it back, which throws on broken JSON. Content
 * that is all text gets a field for each key, so that nobody has to type `\n`.
 *
 * @param {Content} content
 * @returns {() => Content}
 */
export function edit(content) {
  const entries = Object.entries(content);
  const isText = entries.every(([, value]) => typeof value === "string");
  const texts = isText ? entries : [["content, as JSON", compactJson(content)]];
  const fields = texts.map(([name, value]) => field(String(name), String(value)));
  byId("editor").replaceChildren(...fields.map((each) => element("label", {}, each.name, each)));
  return () =>
    isText
      ? Object.fromEntries(fields.map(({ name, value }) => [name, value]))
      : JSON.parse(fields[0]?.value ?? "");
}

/** @param {string} name @param {string} value */
function field(name, value) {
  const rows = value.includes("\n") ? Math.min(value.split("\n").length + 3, 28) : 1;
  return element("textarea", { name, value, rows, spellcheck: false, autocapitalize: "off" });
}

/**
 * Indented JSON in which an object with nothing nested stays on one line.
 *
 * @param {Content} content
 */
function compactJson(content) {
  return JSON.stringify(content, null, 2)
    .replace(/\{\n(?:.*[^[{\n]\n)+? *\}/g, (leaf) => leaf.replace(/\n */g, " "));
}
