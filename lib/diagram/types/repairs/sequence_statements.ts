// Reads the statements of a sequence diagram, for its repairs.
import { groups, lineIn, matches, pieceAt, statementLines, trimmed } from "../../source/pieces.ts";
import type { SourceLine, SourcePiece } from "../../source/edited_source.ts";

// A participant's name, which may be a path or a generic type that Mermaid cannot take.
const NAME = "(?:[^:<>,;]|::|<\\w[\\w, ]*>){1,200}";
// The groups are sender, arrow, activation sign, receiver and any text.
const MESSAGE = new RegExp(
  `^(${NAME}?)(<<--?>>|--?>>|--?>|--?[x)](?![^:]{0,200}->))[ \\t]*([+-]?)(${NAME})(?::(.*)|$)`,
  "d",
);
const NOTE = /^note +(?:over|left of|right of) +([^: ](?:[^:]|::)*):(.*)/di;
const BLOCK = /^(?:loop|alt|else|opt|par|and|critical|option|break|title:?) +(.*)/di;

/** Matches a participant's declaration. The groups are its id and any label. */
export const DECLARATION = /^(?:create +)?(?:participant|actor) +(\S.*?)(?: as (.+))?$/di;

/** Matches a statement about a lifeline. The groups are its verb and its participants. */
export const ACTIVATION = /^(activate|deactivate|destroy) +([^\s<-].*)/di;

/** Matches a word that opens a statement, and so cannot be a participant's id. */
export const KEYWORD =
  /^(?:end|loop|alt|else|opt|par|and|critical|option|break|rect|box|note|links?|details|properties|title|actor|participant|create|destroy|over|off|(?:de)?activate|autonumber)$/i;

// A semicolon ends a statement if another follows, and is otherwise part of the text.
const SEPARATOR =
  /(?<!#\w{1,8}|&#?\w{1,8});(?= *(?:$|end *(?:;|$)|(?:participant|actor|(?:de)?activate|note (?:over|left|right)) |[\w ]{1,60}--?(?:>>?|[x)])[+-]?[\w ]{1,60}:))/i;

/** The statements, of which a line may have several. */
export function statements(source: string): SourceLine[] {
  return statementLines(source).flatMap(({ start, text }) =>
    text.split(SEPARATOR).map((part) => {
      start += part.length + 1;
      return lineIn(source, trimmed(pieceAt(start - part.length - 1, part)));
    })
  );
}

/** Splits a message into its parts. Gives none for a line that opens with a keyword and a space. */
export function message(statement: SourcePiece): SourcePiece[] {
  const [word, next] = statement.text.split(/\s+/, 2);
  const opensBlock = KEYWORD.test(word!.replace(/:$/, "")) && !/^[-<]/.test(next ?? "");
  return opensBlock ? [] : groups(statement, MESSAGE).map(trimmed);
}

/** Finds the labels of a sequence diagram that may be wrapped. */
export function sequenceLabels(source: string): SourcePiece[] {
  return statements(source).flatMap((statement) => {
    const text = message(statement)[4] ?? groups(statement, NOTE)[1] ??
      groups(statement, DECLARATION)[1] ?? groups(statement, BLOCK)[0];
    return text ? groups(trimmed(text), /^(?:(?:no)?wrap:)?(.+)/d) : [];
  });
}

/** The participants that a statement names, other than by declaring them. */
export function mentions(statement: SourcePiece): SourcePiece[] {
  const [from, , , to] = message(statement);
  if (from && to) return [from, to];
  const list = groups(statement, NOTE)[0] ?? groups(statement, ACTIVATION)[1] ?? [];
  return matches(list, /[^,]+/g).map(trimmed);
}

/** The participants that a statement declares or names. */
export function namesIn(statement: SourcePiece): string[] {
  return [...groups(statement, DECLARATION).slice(0, 1), ...mentions(statement)].map(({ text }) =>
    text
  );
}
