// Fragments of HTML that the built-in elements share.
import { html, type Markup, type TemplateValue } from "../template.ts";

const ICONS = {
  yes: "M3.5 8.5l3 3 6-7",
  no: "M4.5 4.5l7 7m0-7l-7 7",
  alert: "M8 3.5v5.5M8 12.5v.01",
};

// Matches a word that is too long for a narrow column, such as an identifier or an address.
const LONG_WORD = /(\S{20,})/u;
// Where such a word breaks best: before a capital in the middle of it, or after a separator.
const JOINT = /(?<=\p{Ll})(?=\p{Lu})|(?<=[/_.?&=])(?=\p{L})/u;
// No layout has room for a longer piece, such as a hash, so it may break anywhere.
const MAX_PIECE = 30;

/** Writes a text, letting its overlong words break. */
export function words(text: string): TemplateValue {
  return text.split(LONG_WORD).map((word, index) =>
    index % 2 ? word.split(JOINT).map(piece) : word
  );
}

/** Writes an element's title, if it has one. */
export function heading(title: string | undefined): Markup {
  return title ? html`<h2>${words(title)}</h2>` : html``;
}

/** Writes a paragraph, if there is text for one. */
export function paragraph(text: string | undefined, className: string): Markup {
  return text ? html`<p class="${className}">${words(text)}</p>` : html``;
}

/** Draws a small mark, with its meaning for screen readers. */
export function icon(name: keyof typeof ICONS, label: string): Markup {
  return html`
    <svg class="sm-icon sm-${name}" viewBox="0 0 16 16" role="img" aria-label="${label}">
      <path d="${ICONS[name]}" />
    </svg>
  `;
}

/** Sets items in a grid, at most `most` side by side, and so that the last row is nearly full. */
export function grid(
  items: Markup[],
  { className, most }: { className: string; most: number },
): Markup {
  const columns = Math.ceil(items.length / Math.ceil(items.length / most));
  return html`<div class="sm-grid ${className}" style="--most:${columns}">${items}</div>`;
}

function piece(text: string, index: number): TemplateValue {
  const written = text.length > MAX_PIECE ? html`<span class="sm-long">${text}</span>` : text;
  return [index > 0 && html`<wbr>`, written];
}
