import type { RepairAction } from "../../result/codes.ts";
import { labelKey } from "../label_key.ts";
import { formulaAt, MAY_BE_MATH } from "./math.ts";
import type { InlineOptions } from "./options.ts";

/** A way of writing that CommonMark misreads, and how to say the same in CommonMark. */
interface Respelling {
  /** It has no capturing group. */
  pattern: RegExp;
  /** Returns the text to read instead. It may be the same. */
  respell(found: string, options: InlineOptions): string;
  action?: RepairAction;
  detail: string;
}

// A folder's name may have a space, as `Program Files (x86)` does.
const NAME = /(?:[^\s\\*`<>|"[\]]|\*(?=\.)| (?=(?:[A-Z][a-z]*|\(x86\))(?: \w+)*\\))*/.source;
const PATH_ROOT =
  /\b[A-Za-z]:|%\w+%|\bHK[A-Z_]+|(?<![\w.])(?:\.\.?|~)(?=\\\.?\w)|(?<![\w\\])\\\\[\w.$-]+|\b\w+(?=\S*?(?<!\\)\\[A-Za-z]{2})/
    .source;

const RESPELLINGS: Respelling[] = [
  {
    // `C:\Users\dev\.config`, where `\.` would be an escape.
    pattern: new RegExp(`(?:${PATH_ROOT})(?:\\\\(?!\\\\)${NAME})+(?<![_,.;:)])`),
    respell: (path) =>
      /\\(?:\W|_|$)/.test(path)
        ? path.replace(/[\\*]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])/g, "\\$&")
        : path,
    detail: "Kept the backslashes of a path.",
  },
  {
    // `^\d+\.\d+$`, for the same reason.
    pattern: /(?<!\S)[^\s`$]{0,80}?(?<!\\)\\[dws][+*{?][^\s`]{0,200}/,
    respell: (regex) => /\\\W/.test(regex) ? regex.replace(/[\\*_[\]$]/g, "\\$&") : regex,
    detail: "Kept the backslashes of a regular expression.",
  },
  {
    // `**Top drawer: ** shirts`, but not `**kwargs or **opts`.
    pattern: /(?<![^\s(])\*\*(?!\*)[^*\n`]{1,200}(?<!\\)\*\*(?![*\d]) ?/,
    respell(found) {
      const [, left, words, right] = /^\*\*( *)(.*?)( *)\*\*/.exec(found)!;
      const isSentence = /^\[?\p{Lu}[^=]{2}|[:.!?]$|\p{sc=Han}/u.test(words!);
      const isPlain = isSentence ||
        (/^[\p{L} ,'’-]{4,}$/u.test(words!) && (!right || found.endsWith(" ")));
      return (left || right) && isPlain
        ? `**${words}**${right || found.endsWith(" ") ? " " : ""}`
        : found;
    },
    detail: "Read bold that had a space inside its marks.",
  },
  {
    // `[1][2]`, which would be the text 1 with the second address.
    pattern: /(?:\[\d{1,3}\]){2,}(?![(:])/,
    respell: (found, { references = {} }) =>
      labelKey(/\d+/.exec(found)![0]) in references
        ? found.replace(
          /\[(\d+)\]/g,
          (_, label) => label in references ? `[\\[${label}\\]][${label}]` : `\\[${label}\\]`,
        )
        : found,
    detail: "Read numbers in brackets as one citation each.",
  },
  {
    pattern: /<(?:https?:\/\/|mailto:)[^\s<>|]+\|[^<>\n]+>/,
    respell: (found) =>
      found.replace(
        /^<([^|]+)\|(.*)>$/,
        (_, href, label) => `[${label.replace(/[[\]]/g, "\\$&")}](<${href}>)`,
      ),
    detail: "Read a link that was in Slack's syntax.",
  },
  {
    // `[notes](/home/dev/my notes.txt)`
    pattern: /\]\((?:[a-z]+:\/|\.{0,2}\/|[A-Z]:\\|[\w-]+\/)(?:[^()<>\s"']* )+[^()<>\s"']+\)/,
    respell: (found) => `](<${found.slice(2, -1).replaceAll("\\", "\\\\")}>)`,
    detail: "Read a link whose address had a space in it.",
  },
  {
    // What OpenAI's models write for their own apps to draw. An entity's marker holds its name.
    pattern:
      / ?(?:\ue200[^\ue200\ue201]{0,1000}\ue201|【\d+(?::\d+)?†[^】\n]{0,100}】|:contentReference\[oaicite:\d+\]\{index=\d+\})|[\ue203\ue204\ue206]/,
    respell: (found) =>
      /^( ?)\ue200entity\ue202\["\w+", ?"([^"]+)"/.exec(found)?.slice(1).join("") ?? "",
    action: "hide-reasoning",
    detail: "Left out citation markers that only the model's own app can draw.",
  },
];

// An escape, a code span, an address or a tag, in which nothing is respelt.
const VERBATIM = /(?<ticks>`+)[^]*?\k<ticks>|https?:\/\/[^\s*]+|<[a-z][\w-]*\s[^<>]*>|\\[^([]/;
const ANY = new RegExp(
  [
    ...RESPELLINGS.map(({ pattern }) => `(${pattern.source})`),
    `(?<math>${MAY_BE_MATH.source})`,
    VERBATIM.source,
  ].join("|"),
  "g",
);
// A quick test, which most prose fails.
const MAY_HAVE_ANY =
  /\\|\*\*(?:(?= )(?<!\S..)|(?<= ..)(?:(?<=[:.]...)|(?![A-Za-z]{3})))|\]\[\d|<[hm][^\s<>|]*\||\]\([^()]* |[\ue200-\ue206†]|oaicite/;

/** Returns inline Markdown with what is nearly right spelt as CommonMark. Each change is reported. */
export function respell(source: string, options: InlineOptions): string {
  if (!MAY_HAVE_ANY.test(source)) return source;
  let [written, done] = ["", 0];
  ANY.lastIndex = 0;
  for (let match; (match = ANY.exec(source));) {
    const { 0: found, index, groups } = match;
    if (groups!.math && !formulaAt(source, index)) ANY.lastIndex = index + 1;
    const rule = RESPELLINGS.find((_, index) => match![index + 1] !== undefined);
    const respelt = rule?.respell(found, options) ?? found;
    if (!rule || respelt === found) continue;
    options.onRepair?.(rule.action ?? "mend-markdown", rule.detail);
    if (rule.action || found[0] === "<") options.onReplaced?.(found);
    written += source.slice(done, index) + respelt;
    done = index + found.length;
  }
  return written + source.slice(done);
}
