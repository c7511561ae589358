/** A way to count the size of a message. */
export interface Unit {
  /** As a message names it. */
  name: string;
  size(text: string): number;
  /** The furthest offset whose text from `from` fits in `room`. It may be inside a grapheme. */
  reach(text: string, span: { from: number; room: number }): number;
}

/** Whether this UTF-16 unit is the first half of a character. */
export function isHighSurrogate(code: number): boolean {
  return (code & 0xfc00) === 0xd800;
}

/** A unit from the sizes of the characters that take one, two, three and four bytes in UTF-8. */
function weighted(name: string, [one, two, three, four]: [number, number, number, number]): Unit {
  const walk = (text: string, from: number, room: number): [end: number, size: number] => {
    let size = 0;
    let at = from;
    while (at < text.length) {
      const code = text.charCodeAt(at);
      const pair = isHighSurrogate(code) && text.codePointAt(at)! > 0xffff;
      const weight = code < 0x80 ? one : code < 0x800 ? two : pair ? four : three;
      if (size + weight > room) break;
      size += weight;
      at += pair ? 2 : 1;
    }
    return [at, size];
  };
  return {
    name,
    size: (text) => walk(text, 0, Infinity)[1],
    reach: (text, { from, room }) => walk(text, from, room)[0],
  };
}

/** The units that `unit` can name. */
export const UNITS = {
  utf16: {
    name: "UTF-16 units",
    size: (text) => text.length,
    reach: (text, { from, room }) => Math.min(text.length, from + Math.max(0, room)),
  },
  codepoints: weighted("code points", [1, 1, 1, 1]),
  bytes: weighted("bytes", [1, 2, 3, 4]),
} satisfies Record<string, Unit>;
