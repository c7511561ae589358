import type { Spellings } from "../../source/pieces.ts";

const ID = '([^\\s"[\\](){}:]+)';
const TITLE = '("[^"]*")';

/** Ways to write what follows `subgraph` that Mermaid rejects or draws as typed, and what they mean. */
export const SUBGRAPH_HEADINGS: Spellings = [
  [/^(.*?) *\{$/, "$1"],
  [/^(.*\S) +(direction \w\w)$/, "$1\n$2"],
  [new RegExp(`^${ID}( ?\\[.*\\])?:::([\\w-]+)$`), "$1$2\nclass $1 $3"],
  [/^(".*"):::[\w-]+$/, "$1"],
  [new RegExp(`^${ID}(?: as)? +${TITLE}$`), "$1[$2]"],
  [new RegExp(`^${ID} ?[({[]*[({]${TITLE}[)}][)}\\]]*$`), "$1[$2]"],
  [new RegExp(`^${TITLE} +as +${ID}$`), "$2[$1]"],
  [/^"([^"]*)" ?(\[.+\])$/, "$1$2"],
  [/^\["?([^"]*)"?\]$/, '"$1"'],
];
