import { anyOf } from "../../text/patterns.ts";
import { ENTITY, entityText, LEGACY_ENTITIES } from "./entities.ts";
import { entityFor } from "../../forms/mermaid/escape_label.ts";
import { htmlTags } from "./html_tags.ts";
import { EMPHASIS, FORMATTING_TAG } from "./label_text.ts";
import { pieceAt } from "./pieces.ts";

// Matches the characters that Mermaid would misread in any label.
const MISREAD = [
  /<(?=\/?[A-Za-z][^<>]*>|[A-Za-z])/, // `List<String>`: older versions drop it as an unknown tag
  new RegExp(`&(?=#[\\dx]|${[...LEGACY_ENTITIES.keys()].join("|")})`), // `?a=1&copy=2` shows ©
  /#(?=\w+;)/, // not an entity, or it would have been kept
  /%(?=%\{)/, // a directive
  /\s(?<=direction\s)(?=\s*(?:TB|TD|BT|LR|RL))/, // deletes the whole statement
];

/** Matches prices that Mermaid 11 would take for TeX: `$$5 or $$6`, `$$ or $$$`. */
export const PRICES = /\$\$[^$]*\$\$[\d$]|\$\$[^$\\^_=+{}]*\w [^$\\^_=+{}]*\$\$/;
const WINDOWS_PATH = /^\W?[CD]:\\|\\[A-MO-Za-mo-z]/;
const OTHER_MARKDOWN = /\\(?=[!-/:-@[-`{-~])|`|(?<=\])\(|^-(?= )/g;
const COLOUR_LIKE = /:(?=[^\s:]*#)/g;

/** What else must be escaped in a label, because of where in a statement it stands. */
interface LabelContext {
  /** Matches each character that would end the label. */
  reserved?: RegExp;
  /**
   * Whether Mermaid reads the label as Markdown. If so, only emphasis around whole words is kept.
   */
  emphasis?: boolean;
}

/**
 * Makes the function that escapes a label so that all of it is drawn. Unlike `escapeLabel`, it
 * keeps the markup that an author of Mermaid intends: line breaks, bold, HTML, entities.
 *
 *     say "hi"<br>to List<T>   →   say #quot;hi#quot;<br>to List#lt;T>
 */
export function labelEscaper({ reserved, emphasis }: LabelContext): (label: string) => string {
  const escaped = anyOf(reserved ? [...MISREAD, reserved] : MISREAD).source;
  const pattern = new RegExp(`(${ENTITY.source})|(${FORMATTING_TAG.source})|${escaped}`, "gi");
  const endsAtSemicolon = reserved?.test("; ");
  const escape = (text: string): string =>
    text.replace(pattern, (found, entity?: string, tag?: string) => {
      const char = entity && entityText(entity);
      // HTML's spelling is misread if it has a number, or where a semicolon ends the label.
      if (char) {
        return found[0] === "&" && (found[1] === "#" || endsAtSemicolon) ? entityFor(char) : found;
      }
      return tag ?? entityFor(found[0]!) + escape(found.slice(1));
    });

  const escapeAroundTags = (label: string): string => {
    const tags = htmlTags(pieceAt(0, label));
    return tags.map(({ start, text }, index) =>
      escape(label.slice(tags[index - 1]?.end ?? 0, start)) + text.replaceAll('"', "'")
    ).join("") + escape(label.slice(tags.at(-1)?.end ?? 0));
  };

  return (label) => {
    let text = escapeAroundTags(label).replace(/&(?=#\d)/g, entityFor)
      .replace(
        /\S+/g,
        (word) => WINDOWS_PATH.test(word) ? word.replace(/\\(?=n)/gi, entityFor) : word,
      );
    if (PRICES.test(text)) text = text.replace(/\$(?=\$)/g, entityFor);
    if (emphasis) text = withoutStrayEmphasis(text).replace(OTHER_MARKDOWN, entityFor);
    // On a line that holds `style`, Mermaid takes `:…#…;` for a colour and drops the semicolon.
    const risky = text.includes(";") && /style|classDef/.test(text);
    return risky ? text.replace(COLOUR_LIKE, entityFor) : text;
  };
}

/**
 * Escapes the marks in the likes of `__init__` and `a*b*c`, which Mermaid would take for emphasis.
 */
function withoutStrayEmphasis(text: string): string {
  const mark = /\*|(?<![A-Za-z\d])_|_(?![A-Za-z\d])/;
  if ((text.match(new RegExp(mark, "g")) ?? []).length < 2) return text;
  const pattern = new RegExp(`${EMPHASIS.source}|${mark.source}`, "g");
  return text.replace(pattern, (found) => found.length > 1 ? found : entityFor(found));
}
