// The named entities that Mermaid reads. It knows far fewer than HTML does and draws the rest as
// typed, so a complete HTML decoder would expect "α" in a picture that shows "&alpha;".

function table(entries: string): Map<string, string> {
  return new Map(entries.split(" ").map((entry) => [entry.slice(0, -1), entry.slice(-1)]));
}

/** The entities that Mermaid, like HTML, reads even without their semicolon, by name. */
export const LEGACY_ENTITIES: ReadonlyMap<string, string> = table(
  'amp& lt< gt> quot" nbsp\u00a0 shy\u00ad copy© reg® deg° plusmn± times× divide÷ middot· sect§ ' +
    "para¶ pound£ yen¥ cent¢ laquo« raquo»",
);

/** Every entity that we decode, by name. */
export const ENTITIES: ReadonlyMap<string, string> = new Map([
  ...LEGACY_ENTITIES,
  ...table(
    "apos' trade™ bull• hellip… ndash– mdash— lsquo‘ rsquo’ ldquo“ rdquo” euro€ larr← rarr→ " +
      "uarr↑ darr↓ harr↔ rArr⇒ lArr⇐ hArr⇔ ne≠ le≤ ge≥ infin∞ check✓ hearts♥ colon: semi; vert| " +
      "verbar| lpar( rpar) lsqb[ rsqb] lcub{ rcub} num# excl! quest? commat@ equals= plus+ " +
      "comma, period. sol/ bsol\\ grave` lowbar_ percnt% dollar$ ast*",
  ),
]);

/** Matches what looks like an entity, known or not: `#quot;`, `&quot;`, `#34;` or `&#x22;`. */
export const ENTITY = /(?:&#(?=[\dx])|[&#])\w{1,8};/;

/** The printable character that an entity stands for, if any. */
export function entityText(entity: string): string | undefined {
  const name = entity.replace(/[&#;]/g, "");
  if (!/^(?:&?#\d+|&#x[\da-f]+);$/i.test(entity)) return ENTITIES.get(name);
  const code = Number(`0${name}`);
  const char = code <= 0x10ffff ? String.fromCodePoint(code) : "\0";
  return /[\p{Control}\p{Surrogate}]/u.test(char) ? undefined : char;
}

/** A text with each entity that we know replaced by its character. */
export function decoded(text: string): string {
  return text.replace(new RegExp(ENTITY, "g"), (entity) => entityText(entity) ?? entity);
}
