// Finds code that its writer has not fenced. Read as Markdown, it would lose its indentation, its
// comments would be headings, and its tags would be hidden.
import { anyOf } from "../../text/patterns.ts";
import { dedent } from "../blocks.ts";
import { codeOf, contentOf, type Line } from "../line.ts";
import { type Group, type GroupSource, lastClosed, mendedGroup } from "./group.ts";
import { joinLines } from "./lines.ts";

/** What a line is by itself. A `definite` line is code wherever it stands. */
type LineKind = "definite" | "statement" | "key" | "comment" | "unclear" | "prose" | "blank";

const DEFINITE = anyOf([
  /^(?:import [\w.]+(?:, [\w.]+)*(?: as \w+)?;?|import .*["'];?|from [\w.]+ import .+)$/,
  /^(?:#include ?[<"]|#!\/|#(?:define|pragma|ifndef) |(?:using|package|use) [\w.:\\ ]+;$)/,
  /^(?:<\?(?:php|xml)|<!doctype |<(?:html|head|body|script|style)\b[^<>]*>$)/,
  /^<!DOCTYPE /,
  /^(?:async )?(?:def \w+\(.*|class \w+(?:\(.*\))?:)$/,
  /^(?:(?:Public |Private )?(?:Sub|Function) \w+\(.*|(?:local )?function[ *][\w.:]*\(.*)$/,
  /^(?:SELECT(?: DISTINCT)?(?: .*[*,(].*| .* FROM .*)?|CREATE (?:OR REPLACE )?[A-Z]{4,} .*|INSERT INTO .*|WITH \w+ AS \(.*)$/,
]);
const STATEMENT = anyOf([
  /[{[(]$|(?:\w\(|=|\w[._]\w|\+\+|<<|^(?:break|continue)|^[a-z-]+: \S).*;$|^[)\]}]+[;,]?$/,
  /^[a-z][\w:<>*&]*(?: [\w:<>*&]+){1,3}\(.*\)$/,
  /^(?:(?:if|elif|for|while|with(?=.*[(.]| as )|except|case|match) .*|else|try|except|finally):$/,
  /^(?:(?:if|elif|for|while) .*\s(?:then|do)|begin|end(?: (?:if|for|while))?)$/i,
  /^(?:(?:const|let|var|val|local|export) )?[\w$.[\]"', ]+? ?(?:[-+*/|:]?=|<-) ?[^\s=]/,
  /^(?:await |return |@)?[\w$.]+\(.*[)(,]$|^(?:return\b|@\w+$|(?:End \w+|fi|done)$)/,
  /^<\/?[A-Za-z][^<>]*>(?:.*>)?$/,
]);
const YAML_KEY = /^[a-z][\w.-]{2,}:(?: \S+)?$/;
const OPENS_BLOCK = /^\s*[a-z].*:$|(?:[{[(]|\b(?:then|do|[Bb]egin|THEN|DO|BEGIN))$/;
const COMMENT = /^(?:\/\/|\/\*|#(?!#)|-- |%|<!--|' |; )/;
const STRING_OR_COMMENT = /"[^"]*"|(?<!\w)'[^']*'|\s(?:\/\/|#|--|%|\/\*).*/g;
const PROSE = [
  /[.!?]$(?<=\p{L}{2}.)|[：。]$|`.+`|\\[([a-z]{2}/u,
  /^(?:[-*+•–] |\d+[.)] |#{2,} |\*\*|[|>]|\p{Lu}[\p{L}\d ’'-]*:$)/u,
  /(?:^| )(?:\p{L}[\p{Ll}’'-]*,? ){5}/u,
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]{2}/u,
];
const SENTENCE = /^\p{Lu}\S*(?: [\p{L}’',-]+){6}.*[.:]\s*$|^[^\s"'(=;]{8,}[：。]\s*$/u;
// Some models put code between two long rules.
const RULE = /^([-=_─━])\1{7,}\s*$/;
// A quick test, which most lines of prose fail.
const MAY_START =
  /^\s*(?:[-=_─━]{8}|# |#\w|#!|\/[/*]|@\w+(?!\S)|%|-- |<[?!]|<(?:html|head|body|script|style)|Begin|BEGIN|SELECT|WITH|CREATE|INSERT|(?![*[`<#!]|[^"'#/]*?(?: [a-z]+,?){4} [a-z])(?:[a-z]|.*(?:[=({]|<-|[;[]$)))/;
// Each line may start a search, so one that has found nothing must end soon.
const MAX_IN_DOUBT = 30;
// Docstrings and block comments, in which any text is code.
const TOGGLES_TEXT = /"""|'''|\/\*(?!.*\*\/)|(?<!\/\*.*)\*\/|<!--(?!.*-->)|(?<!<!--.*)-->/g;

/** Reads the code that starts in this line, if it plainly is code. */
export function unfencedCode(first: Line, source: GroupSource): Group | undefined {
  const text = contentOf(first).trimEnd();
  if (text.length > 300 || !MAY_START.test(text)) return undefined;
  const lines = RULE.test(text) ? betweenRules(first, source) : runOfCode(first, source);
  if (!lines) return undefined;
  const code = RULE.test(text) ? lines.slice(1, -1) : lines;
  // The first line's margin may hold the marker of a list item.
  const indent = code[0] === first ? blanksBefore(first) : 0;
  return mendedGroup({
    kind: "code",
    lines: lastClosed(lines),
    text: joinLines(code, (line) => line === first ? text : dedent(codeOf(line), indent))
      .replace(/^\s*\n/, "").trimEnd(),
    language: "",
  }, { action: "fence-code", detail: "Set code that had no fence as code." });
}

/** The lines from one rule to the next, if they are mostly statements. */
function betweenRules(first: Line, { lines }: GroupSource): Line[] | undefined {
  const own = [first];
  const kindOf = lineReader();
  let [code, prose] = [0, 0];
  for (const line of lines.verbatim(first)) {
    own.push(line);
    const text = codeOf(line);
    if (RULE.test(text)) return code > 2 * prose ? own : undefined;
    const kind = kindOf(text);
    if (/^(?:definite|statement|key)$/.test(kind)) code += kind === "definite" ? 3 : 1;
    if (kind === "prose" && !/^\s/.test(text)) prose++;
    // The same rules also part sections of prose.
    const isSection = kind === "prose" && (code === 0 || SENTENCE.test(text));
    if (isSection || /^\s*```/.test(text)) return undefined;
  }
}

/** The lines up to the next that is prose, if they hold a block or several statements. */
function runOfCode(first: Line, { lines }: GroupSource): Line[] | undefined {
  const kindOf = lineReader();
  const base = marginOf(first);
  let before = { kind: kindOf(contentOf(first)), text: contentOf(first).trimEnd(), indent: base };
  if (before.kind === "prose" || before.kind === "unclear") return undefined;
  // HTML of this kind is meant to be drawn.
  if (before.kind !== "definite" && before.text[0] === "<") return undefined;
  const own = [first];
  let [count, evidence, spaced] = [1, evidenceIn(before), false];
  for (const line of lines.verbatim(first)) {
    const text = codeOf(line).trimEnd();
    const [kind, indent] = [kindOf(text), marginOf(line)];
    const isInside = indent > base && (before.indent > base || before.kind !== "comment");
    if (
      RULE.test(text) || /^\s*```/.test(text) ||
      (kind === "prose" &&
        !(isInside && evidence + Number(before.kind !== "key" && /[:{]$/.test(before.text)) > 0))
    ) break;
    // A lone comment is a heading, unless code comes right under it.
    if (count === 1 && first.role === "heading" && !/^(?:definite|statement|comment)$/.test(kind)) {
      return undefined;
    }
    if (own.length > (evidence >= 3 ? count : 0) + MAX_IN_DOUBT) break;
    own.push(line);
    if (kind === "blank") {
      spaced = true;
      continue;
    }
    // "where:" is a key too, so a key counts only if another is under it.
    const opensBlock = indent > before.indent && OPENS_BLOCK.test(before.text) &&
      (before.kind === "key" ? kind === "key" : /^(?:definite|statement)$/.test(before.kind));
    before = { kind, text, indent };
    evidence += evidenceIn(before) + (opensBlock ? 3 : 0);
    if (
      isInside || /^(?:definite|statement|key)$/.test(kind) ||
      (!spaced && count === own.length - 1)
    ) count = own.length;
    spaced = false;
  }
  return count > 1 && evidence >= 3 ? own.slice(0, count) : undefined;
}

/** A formula may look like an assignment, so only what prose never has counts. */
function evidenceIn({ kind, text }: { kind: LineKind; text: string }): number {
  if (kind === "definite") return 3;
  return kind === "statement" && /[;{}]$|\w\.\w+\(|^\s*(?:const|let|var|print\(|return )/.test(text)
    ? 1.5
    : 0;
}

/** Returns a function that says what each line is. It follows docstrings from line to line. */
function lineReader(): (line: string) => LineKind {
  let inText = false;
  return (line) => {
    const text = line.trim().slice(0, 300);
    if (text === "") return "blank";
    const wasInText = inText;
    const toggles = text.match(TOGGLES_TEXT)?.length ?? 0;
    if (toggles % 2 === 1) inText = !inText;
    if (DEFINITE.test(text)) return wasInText ? "comment" : "definite";
    if (wasInText || COMMENT.test(text) || /^(?:"""|''')/.test(text)) return "comment";
    const bare = text.replace(STRING_OR_COMMENT, (found) => /^\s/.test(found) ? "" : '""')
      .trimEnd();
    if (
      PROSE.some((pattern) => pattern.test(bare)) &&
      !/^(?:if|elif|for|while|return|assert|public|private|<)(?:\b|\w).*[:;{>]$/.test(bare)
    ) return "prose";
    return STATEMENT.test(bare) ? "statement" : YAML_KEY.test(bare) ? "key" : "unclear";
  };
}

/** Some models indent with wide spaces, which are text to Markdown. */
function marginOf(line: Line): number {
  return blanksBefore(line) + contentOf(line).search(/\S|$/);
}

function blanksBefore({ source, inner, content }: Line): number {
  return /[ \t]*$/.exec(source.slice(inner, content))![0].replaceAll("\t", "    ").length;
}
