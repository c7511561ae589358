// @ts-check
/// <reference lib="dom" />

/**
 * A new element. Strings among its children become text nodes, so they are never read as markup.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * An element of the page. Typed as a control, since those are all whose values are read.
 *
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}
