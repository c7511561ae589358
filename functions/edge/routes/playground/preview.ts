import { z } from "zod";
import { DESTINATION_NAMES, DESTINATIONS } from "../../../../lib/destinations/destinations.ts";
import { composeOptionsSchema } from "../../../../lib/compose/request.ts";
import { COLUMNS } from "../../../../lib/forms/limits.ts";
import { parseInput } from "../../../../lib/input/parse_input.ts";
import { readJson } from "../../../http/body.ts";
import { type Exchange, HTTP_LIMITS } from "../../exchange.ts";
import { addPictures } from "../../preview/diagrams.ts";
import type { PreviewNode } from "../../preview/node.ts";
import { preview } from "../../preview/preview.ts";

// These bound the work of a request. Messages past any of them get no preview.
const MAX_MESSAGES = 500;
const MAX_LENGTH = 300_000;
// In characters of JSON: a little Markdown can make many elements.
const MAX_ANSWER_LENGTH = 4_000_000;

const requestSchema = composeOptionsSchema.pick({
  theme: true,
  colour: true,
  terminalColumns: true,
}).extend({
  to: z.enum(DESTINATION_NAMES),
  texts: z.array(z.string()),
});

/** `POST /playground/api/preview`: the messages as their destination draws them, as far as fit. */
export default async function previewRoute(
  request: Request,
  { host, upload }: Exchange,
): Promise<Response> {
  const body = await readJson(request, { ...upload, maxBytes: HTTP_LIMITS.jsonBytes });
  const { to, texts, theme, colour, terminalColumns: columns = COLUMNS.max } =
    parseInput(requestSchema, body).value;
  const destination = DESTINATIONS[to];
  let [read, written] = [0, 0];
  const previews: PreviewNode[][] = [];
  for (const text of texts.slice(0, MAX_MESSAGES)) {
    read += text.length;
    if (read > MAX_LENGTH || written > MAX_ANSWER_LENGTH) break;
    const nodes = await preview(text, { destination, columns, colour });
    if (!nodes) break;
    previews.push(nodes);
    written += JSON.stringify(nodes).length;
  }
  if (destination.diagrams === "mermaid") {
    await addPictures(previews.flat(), { theme, host });
  }
  return Response.json({ previews });
}
