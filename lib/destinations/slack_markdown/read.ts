import type { Token } from "markdown-it";
import { textOf } from "../../markdown/inline/run.ts";
import type { Reading } from "../destination.ts";
import { gfmReader, inlineRuns, largestTable } from "../read_gfm.ts";
import { slackPings } from "../slack_mrkdwn/read.ts";

const OWN_BLOCK = /^(?:fence|code_block|hr|heading_open|table_open)$/;
const MENTION = /<(?:[@#]\w|!(?:here|channel|everyone|subteam|date))[^<>\n]*>/y;

const read = gfmReader((markdown) => {
  // These three are not among its escapes, so the backslash shows.
  markdown.inline.ruler.before("escape", "no-escape", (state, silent) => {
    if (!/^\\[<>~]/.test(state.src.slice(state.pos, state.pos + 2))) return false;
    if (!silent) state.pending += "\\";
    state.pos++;
    return true;
  });
  markdown.inline.ruler.before("autolink", "mention", (state, silent) => {
    MENTION.lastIndex = state.pos;
    const [mention] = MENTION.exec(state.src) ?? [];
    if (mention && !silent) state.pending += mention;
    state.pos += mention?.length ?? 0;
    return mention !== undefined;
  });
});

/** Reads Markdown as Slack's docs say that `markdown_text` does. */
export function readSlackMarkdown(text: string): Reading {
  const { runs, tokens } = read(text);
  const { rows, columns } = largestTable(tokens);
  const lengthsIn = (type: RegExp): number[] =>
    tokens.flatMap(({ children }, index) =>
      children && type.test(tokens[index - 1]!.type) ? textOf(inlineRuns(children)).length : []
    );
  const counts = {
    "blocks": countBlocks(tokens),
    "rows in a table": rows,
    "characters in cells": lengthsIn(/^t[hd]_open$/).reduce((sum, length) => sum + length, 0),
  };
  const refusal = columns > 20 || lengthsIn(/^heading_open$/).some((length) => length > 150)
    ? "a table has more than 20 columns, or a heading more than 150 characters"
    : undefined;
  return { runs, tokens, counts, refusal, pings: slackPings(textOf(runs)) };
}

/** Slack makes a block of each heading, rule, table and fence, and of the text between two. */
function countBlocks(tokens: readonly Token[]): number {
  let blocks = 0;
  let inText = false;
  for (const { type, level, nesting } of tokens) {
    if (OWN_BLOCK.test(type)) {
      blocks++;
      inText = false;
    } else if (level === 0 && nesting >= 0 && !inText) {
      blocks++;
      inText = true;
    }
  }
  return blocks;
}
