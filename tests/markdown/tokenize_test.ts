import assert from "node:assert/strict";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { tokenize } from "../../lib/markdown/inline/tokenize.ts";
import { seeded } from "../seeded.ts";

Deno.test("the quick rules for links, code spans and autolinks read as markdown-it's own do", () => {
  const markdown = new MarkdownIt({ html: true }).disable("text_join");
  markdown.validateLink = () => true;
  markdown.normalizeLinkText = (url) => url;
  const pieces = [
    "[a b](c/d#e)",
    "`a b`",
    "<x:y>",
    "<ab:c>",
    "<a@b.c>",
    "<b>",
    ..."[]()!`\\<> \na",
  ];
  const summary = (tokens) => tokens.map(({ type, content, attrs }) => [type, content, attrs?.[0]]);
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((all) => all.join(""))
    // These open a formula.
    .filter((text) => !/\\[([]/.test(text));
  fc.assert(
    fc.property(texts, (text) =>
      assert.deepEqual(
        summary(tokenize(text, {})),
        summary(markdown.parseInline(text, {})[0].children),
      )),
    seeded(3000),
  );
});
