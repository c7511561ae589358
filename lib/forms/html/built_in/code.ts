import * as z from "zod";
import { printableLine, printableLines } from "../../../input/printable.ts";
import { fence } from "../../../markdown/fence.ts";
import { HTML_LIMITS } from "../schema.ts";
import { html } from "../template.ts";
import { type BuiltInElement, lineField } from "./fields.ts";
import { heading } from "./fragments.ts";
import { titled } from "./markdown.ts";

const props = z.strictObject({
  title: lineField.optional(),
  language: printableLine(HTML_LIMITS.titleLength).default("")
    .describe('As on a fence, such as "python". Without one that is known, the code is plain.'),
  code: printableLines(HTML_LIMITS.codeLength).regex(/\S/, "Empty. Give some code."),
});

/** A block of code. */
export const code: BuiltInElement<z.output<typeof props>> = {
  description: "Code, a log or a traceback, highlighted and with its exact spacing.",
  props,
  examples: [{
    title: "The failing test",
    language: "python",
    code: "def test_partial_refund():\n    # Half a cent rounds to the even one.\n" +
      '    assert refund(10.005, currency="EUR") == 10.00\n',
  }],
  render: ({ title, language, code }, write) =>
    html`${heading(title)}${write.code(code, language)}`,
  markdown: ({ title, language, code }) => titled(title, fence(code, language)),
};
