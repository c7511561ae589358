import type { SourceDefect } from "./edited_source.ts";
import { lostWords } from "./lost_words.ts";
import type { ParseFailure, ParserDiagnostic } from "./parse.ts";
import type { TypedSource } from "../types/diagram_type.ts";

/** Says why a source does not parse. */
export function syntaxDefects({ source, type, parsed }: TypedSource<ParseFailure>): SourceDefect[] {
  const ambiguities = type.repairs?.ambiguities?.(source) ?? [];
  const errors = parsed.errors.map(syntaxDefect);
  // An ambiguity that comes first is the likely cause of the errors after it.
  return ambiguities[0] && ambiguities[0].at! <= (errors[0]?.at ?? 0) ? ambiguities : errors;
}

/** Finds where Mermaid accepts a source, but would not draw what its author meant. */
export function misreadings({ source, type, parsed }: TypedSource): SourceDefect[] {
  return [
    type.repairs?.ambiguities?.(source) ?? [],
    type.lostLabels?.(parsed.model, parsed) ?? [],
    lostWords({ source, type, parsed }),
  ].find(({ length }) => length > 0) ?? [];
}

function syntaxDefect({ message, range }: ParserDiagnostic): SourceDefect {
  // The parser quotes the source, which may be long or hold anything.
  const hint = message.slice(0, 300).toWellFormed().replace(/[\p{Control}\p{Bidi_Control}]/gu, " ");
  return { code: "source-syntax", message: hint, at: range?.start };
}
