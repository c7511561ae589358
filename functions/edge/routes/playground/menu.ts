import { DESTINATION_NAMES, DESTINATIONS } from "../../../../lib/destinations/destinations.ts";
import { describe } from "../../../../lib/forms/describe.ts";
import { VIEW_BANNER } from "../../../../lib/forms/diff/view.ts";
import { FORMS } from "../../../../lib/forms/forms.ts";
import { FORM_NAMES, type FormName } from "../../../../lib/forms/request.ts";
import { decodeUtf8 } from "../../../../lib/stream/decoder.ts";
import type { Exchange } from "../../exchange.ts";
import { readPageFile } from "../playground.ts";
import type { Field, Menu, MenuTab } from "./menu_types.ts";
import { type FormWording, MESSAGE_EXAMPLES, WORDING } from "./wording.ts";

const JSON_FIELD: Field = { name: "content", label: "Content, as JSON", kind: "json" };

/** `GET /playground/api/menu`. A new form or destination is in it with no change here. */
export default async function menuRoute(_request: Request, { host }: Exchange): Promise<Response> {
  const answer = decodeUtf8((await readPageFile("answer.md"))!);
  const message: MenuTab = {
    id: "message",
    title: "Message",
    summary: "A model's answer: cut, translated and drawn to fit a chat.",
    makes: "messages",
    fields: [{ name: "markdown", label: "Markdown", kind: "text" }],
    examples: Object.entries({ "A fix, with diagrams": answer, ...MESSAGE_EXAMPLES })
      .map(([name, markdown]) => ({ name, values: { markdown } })),
  };
  // A destination's short name comes before its full one.
  const fullNames = new Map(DESTINATION_NAMES.map((to) => [DESTINATIONS[to], to]));
  const menu: Menu = {
    tabs: [message, ...FORM_NAMES.map((form) => formTab(form, host))],
    destinations: [...fullNames.values()].map((to) => ({
      to,
      limit: DESTINATIONS[to].limit,
      isTerminal: DESTINATIONS[to].isTerminal === true,
    })),
  };
  return Response.json(menu);
}

function formTab(form: FormName, host: Exchange["host"]): MenuTab {
  const { summary, examples, elements = [] } = describe(form, host);
  const { display } = FORMS[form];
  const { title = form, names = [], more = [], fields = [JSON_FIELD] }: FormWording =
    WORDING[form] ?? {};
  const own = examples.map(({ content }, index) => ({
    name: names[index] ?? `Example ${index + 1}`,
    values: Object.fromEntries(fields.map(({ name, kind }) => [
      name,
      kind === "json" ? compactJson(content) : String(content[name] ?? ""),
    ])),
  }));
  const ofElements = elements.flatMap(({ element, examples: [props] }) =>
    props
      ? { name: `The ${element} element`, values: { content: compactJson({ element, props }) } }
      : []
  );
  return {
    id: form,
    title,
    summary,
    makes: display.diagram ? "diagram" : display.page ? "page" : "text",
    fields,
    examples: [...more, ...own, ...ofElements],
    ...(display.language === "diff" && { banner: VIEW_BANNER }),
  };
}

/** Indented JSON in which an object or a list with nothing nested stays on one line. */
function compactJson(content: unknown): string {
  return JSON.stringify(content, null, 2)
    .replace(/[[{]\n(?:.*[^[{\n]\n)+? *[\]}]/g, (leaf) => leaf.replace(/\n */g, " "));
}
