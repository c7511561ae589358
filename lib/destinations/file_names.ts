import { type Block, hasRun, mapRuns } from "../markdown/document/block.ts";
import { type Run, STYLE } from "../markdown/inline/run.ts";
import { matchesIn } from "../text/patterns.ts";

// Top-level domains that are more often the ending of a file, or the name of a member in code.
const ENDINGS =
  `ac ai am app cab cc cl cr data date do dot download email fit gd group help host id in inc info
  int is java la link list map md menu mk ml mm mo mov ms name new next now open page pl play pm post ps pub py
  read report rs run save sc search sh show site so st store style sv target tf to tools top total trade video
  watch work zip`.split(/\s+/);
// Sites under these are common too, so they count only after a name that looks like code.
const ALSO_SITES = /^(?:ai|app|info|in|is|to|page|site|store|work|tools|top|link|run)$/;
const DOTTED =
  /(?<![\w@:/.\\-])(?:(?:[A-Z]:)?[\w.\\-]*\\)?(?:[\w-]+\.)+([a-z]{2,8})(?![\w/@-]|\.\w)/gi;

/**
 * Sets as code each name that a chat would link as a web site, such as `README.md` or `user.id`.
 * Someone else owns that site.
 */
export function withFileNamesAsCode(block: Block): Block {
  if (!hasRun(block, (run) => namesIn(run).length > 0)) return block;
  return mapRuns(block, (runs) =>
    runs.flatMap((run) => {
      let done = 0;
      const pieces = namesIn(run).flatMap(({ 0: name, index }) => [
        { ...run, text: run.text.slice(done, index) },
        {
          ...run,
          text: run.text.slice(index, done = index + name.length),
          styles: run.styles | STYLE.code,
        },
      ]);
      return [...pieces, { ...run, text: run.text.slice(done) }].filter(({ text }) => text !== "");
    }));
}

function namesIn({ text, styles, href, kind }: Run): RegExpExecArray[] {
  const mayHaveAny = !kind && !(styles & STYLE.code) && /\.[A-Za-z]{2}/.test(text);
  if (!mayHaveAny || /^(?:https?|mailto):/.test(href ?? "")) return [];
  return matchesIn(text, DOTTED).filter(([name, ending]) =>
    ENDINGS.includes(/^[A-Z]+$/.test(ending!) ? ending!.toLowerCase() : ending!) &&
    !name.startsWith("www.") &&
    (!ALSO_SITES.test(ending!) ||
      /^(?:\w{1,2}|self|this|user|Makefile|\w*_\w*|[a-z]+[A-Z]\w*)\./.test(name))
  );
}
