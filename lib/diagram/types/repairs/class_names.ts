// A class's name is one word. Any other name gets an id, and becomes that id's label.
import { entityFor } from "../../../forms/mermaid/escape_label.ts";
import {
  change,
  groups,
  idMaker,
  insertion,
  masked,
  pieceAt,
  trimmed,
  unquoted,
} from "../../source/pieces.ts";
import type { SourcePiece } from "../../source/edited_source.ts";
import { generics } from "../../source/label_text.ts";
import { byPlace, RELATION } from "./class_lines.ts";

const SOUND = /^(?:`[^`]+`|[\p{L}\p{N}_]+(?:[.-][\p{L}\p{N}_]+)*)(?: ?~[^~]+~)?$/u;
const KEYWORD = /^(?:class|classDef|cssClass|style|click|link|callback|note|namespace|o)$/;
const NAME_LIKE =
  /^(?:"[^"]+"|(?!.* [+#]+$)[\p{L}\p{N}_$@./][\p{L}\p{N}_$@./: +#-]*(?:(?! ?\(\)$)[<~(].*[>~)]|(?<! )\(\))?(?:\[\]|\?)?)$/u;
const GENERIC = /^(\w+) ?[<~](.+)[>~]$/;
const NAME = '"[^"]+"|(?:[^"{[:]|\\[\\]|::(?!:))+?';

// The statements that name one class.
const NAMING = [
  `^class +(${NAME}) *(?:\\[".*|:::.*|<<.*|\\{.*)?$`,
  `^<<[^<>]*>> *(${NAME})$`,
  '^note for +("[^"]+"|[^"]+?) +"',
  `^(?!(?:style|classDef|note|click|link) [^:])(${NAME}) *:(?!:)`,
].map((pattern) => new RegExp(pattern, "d"));

/** Escapes a name, in which `<B>` is a type and no tag. */
const escape = (name: string): string => generics(name).replace(/[<"]/g, entityFor);

/** Whether a text is plainly a class's name, and one that Mermaid cannot take. */
export function isUnsound(name: string): boolean {
  return KEYWORD.test(name) || (!SOUND.test(name) && NAME_LIKE.test(name));
}

/**
 * Renames the classes whose names need it.
 *
 *     A --> "Web app"   →   A --> Web_app   and   class Web_app["Web app"]
 */
export function renameClasses(source: string, needsId: (name: string) => boolean): SourcePiece[] {
  const idFor = idMaker(source);
  const names = byPlace(source).outside.flatMap(namesIn);
  const plain = new Set(names.map(({ text }) => text));
  const declared = new Set(source.match(/(?<=class )\w+(?= ?[<~])/g));
  const labels = new Map<string, string>();
  const edits = names.filter(({ text }) => needsId(text)).flatMap((name) => {
    const label = unquoted(name.text);
    if (/^\w+$/.test(label) && !needsId(label)) return change(name, label);
    // `List<A>` and `List<B>` are two classes, unless the diagram has the generic class itself.
    const [, base, parameters] = GENERIC.exec(label) ?? [];
    if (base && (plain.has(base) || declared.has(base))) {
      return change(name, `${base}~${escape(parameters!)}~`);
    }
    const isLabelled = source[name.end] === "[";
    if (isLabelled || !labels.has(label)) {
      labels.set(label, isLabelled ? "" : `\nclass ${idFor(label)}["${escape(label)}"]`);
    }
    return change(name, idFor(label));
  });
  const declarations = [...labels.values()].join("");
  return declarations ? [...edits, insertion(source.trimEnd().length, declarations)] : edits;
}

function namesIn(line: SourcePiece): SourcePiece[] {
  const ends = groups({ ...line, text: masked(line.text) }, RELATION);
  if (ends.length === 0 || /^(?:class|note) +[^-.<*"o]/.test(line.text)) {
    return NAMING.flatMap((pattern) => groups(line, pattern)).slice(0, 1);
  }
  // A multiplicity in quotes stands between a name and the arrow.
  return ends.flatMap(({ start, end }, index) => {
    const side = trimmed(pieceAt(start, line.text.slice(start - line.start, end - line.start)));
    const [name = side] = groups(side, index === 0 ? /^(.+?) *"[^"]*"$/d : /^"[^"]*" *(.+)$/d);
    // Several words may be a name and a label that lacks its colon.
    return index > 0 && /^\w+ [a-z]/.test(name.text) ? [] : [name];
  });
}
