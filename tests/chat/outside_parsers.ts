import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { toolsOf } from "../package/tools.ts";

// npm installs these, since Deno cannot resolve tdlib's packages.
const require = createRequire(await toolsOf("chat-parsers"));
const tdl = require("tdl");
tdl.configure({ tdjson: require("prebuilt-tdlib").getTdjson(), verbosityLevel: 0 });

/** Telegram's own parser. `mode` is `HTML` or `Markdown`. */
export function parseTelegram(text: string, mode = "HTML"): object {
  return tdl.execute({
    _: "parseTextEntities",
    text,
    parse_mode: { _: `textParseMode${mode}`, version: 2 },
  });
}

/** The addresses, mentions and the like that Telegram finds in plain text. */
export function foundByTelegram(text: string): object[] {
  return tdl.execute({ _: "getTextEntities", text }).entities;
}

/** GitHub's own parser, with the options of a comment. It must be on the PATH. */
export function githubToHtml(markdown: string): string {
  const extensions = ["table", "strikethrough", "autolink", "tagfilter", "tasklist", "footnotes"];
  const options = ["--unsafe", "--hardbreaks", ...extensions.flatMap((name) => ["-e", name])];
  return execFileSync("cmark-gfm", options, { input: markdown, encoding: "utf8" });
}

/** Community parsers, which are less sure. */
export const parseDiscord = (text: string): object[] =>
  require("discord-markdown-parser").parse(text, "extended");
export const slackToHtml: (text: string) => string = require("slack-markdown").toHTML;
export const whatsAppToHtml: (text: string) => string =
  require("@flasd/whatsapp-formatting").format;
