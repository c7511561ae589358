import type { ComposeOptions, ComposeRequest } from "../../lib/compose/request.ts";
import { parseJson } from "../../lib/input/parse_json.ts";
import { announcedIn, maskLog } from "../../lib/log/clean_log.ts";
import { maskRepairs } from "../../lib/log/secret_masker.ts";
import type { Verdict, Warning } from "../../lib/result/verdict.ts";
import { type FieldNames, ITEM_FIELDS, nameAfterInput } from "../field_names.ts";
import { given } from "../flags.ts";
import type { SenderName } from "../send/flags.ts";
import type { CleanFlags } from "./cleaning.ts";
import { secretsOf } from "./secrets.ts";
import { type PartFlags, splitOptionsOf } from "./show_parts.ts";

/** The flags of `compose`. */
export type ComposeFlags =
  & PartFlags
  & CleanFlags
  & Pick<ComposeOptions, "mentions" | "overflow" | "linkPreviews" | "adapt" | "reasoning">
  & { label?: string; send?: SenderName };

/** A request, and what was found or changed in reading it. */
interface ComposeInput extends Pick<Verdict, "repairs" | "warnings"> {
  request: ComposeRequest;
}

// Blank space, a fence's opening line, or a comment.
const PREAMBLE = /\s+|(?:```|~~~|\/\/|#).*|\/\*[^]*?\*\//y;
const ITEMS_KEY = /\bitems["']?\s*:\s*\[/;
const CONTENT_KEY = /\bcontent["']?\s*:/;

/** Returns the options of a request that the flags set. A flag that is not given overrides nothing. */
export function composeOptionsOf(flags: ComposeFlags): ComposeOptions & { secrets: string[] } {
  const { language: _, ...sizes } = splitOptionsOf(flags);
  const { mentions, overflow, linkPreviews, reasoning } = flags;
  return {
    ...sizes,
    ...given({ mentions, overflow, linkPreviews, reasoning }),
    ...flags.adapt === false && { adapt: false },
    ...flags.detectSecrets === false && { detectSecrets: false },
    secrets: secretsOf(flags, { likely: flags.send !== undefined }),
  };
}

/** The request for a file: the file itself if it is a JSON request, or else its text as one item. */
export function composeInput(
  text: string,
  { file, flags, names }: { file: string; flags: ComposeFlags; names: FieldNames },
): ComposeInput {
  const { label, language, clean } = flags;
  const options = composeOptionsOf(flags);
  const isCode = language !== undefined;
  if (!isCode && /^\s*\{\s*"/.test(text) && /"items"\s*:/.test(text)) {
    names.delete("items[0].label");
    const typed = parseJson(text) as ComposeRequest;
    // Secrets that are no list are left for compose to refuse.
    const own = typed.secrets ?? [];
    const secrets = Array.isArray(own) ? [...own, ...options.secrets] : own;
    return { ...cleaned({ ...typed, ...options, secrets }, { clean }), warnings: [] };
  }
  nameAfterInput(names, { file, fields: ITEM_FIELDS });
  names.set("items[0].language", names.get("language")!);
  // As in a relay of standard input, this counts whatever the language is.
  if (isCode) options.secrets.push(...announcedIn(text, { detectSecrets: false }));
  const items = [{ content: text, ...given({ label, language }) }];
  const message = "This looks like a request, but is not plain JSON, so it was taken for " +
    "Markdown. To have its items composed, remove any fence and comments, and quote its keys.";
  const warning: Warning = { code: "looks-like-request", message, path: "items[0].content" };
  return {
    ...cleaned({ items, ...options }, { clean }),
    warnings: !isCode && looksLikeRequest(text) ? [warning] : [],
  };
}

/** Adds what was found in reading the input to the result for it. */
export function withInputFindings<Result extends Verdict>(
  result: Result,
  input: ComposeInput,
): Result {
  result.repairs.unshift(...input.repairs);
  result.warnings.unshift(...input.warnings);
  return result;
}

/** Applies `--clean` to each item's text. What is not valid is left for compose to refuse. */
function cleaned(request: ComposeRequest, { clean }: CleanFlags): Omit<ComposeInput, "warnings"> {
  if (!clean || !Array.isArray(request.items)) return { request, repairs: [] };
  let masks = 0;
  const items = request.items.map((item) => {
    if (typeof item?.content !== "string" || "form" in item) return item;
    const { text, count } = maskLog(item.content, request);
    masks += count;
    return { ...item, content: text };
  });
  return { request: { ...request, items }, repairs: maskRepairs(masks) };
}

function looksLikeRequest(text: string): boolean {
  let start = PREAMBLE.lastIndex = 0;
  while (PREAMBLE.test(text)) start = PREAMBLE.lastIndex;
  return text[start] === "{" && ITEMS_KEY.test(text) && CONTENT_KEY.test(text);
}
