import { refuse } from "../../input/input_error.ts";
import type { PlainPiece } from "../form.ts";
import type { Host } from "../host.ts";
import { nestedList } from "./built_in/markdown.ts";
import { BUILT_IN, type Catalogue, catalogueOf } from "./catalogue.ts";
import { ElementFailure, type PageContent, readContent } from "./read_content.ts";
import type { HtmlContent } from "./schema.ts";

/** Gives a page as Markdown and the forms that it holds, with no browser. Throws `InputError`. */
export function plainPieces(content: HtmlContent, { libraries }: Host): PlainPiece[] {
  return readOrRefuse(content, catalogueOf(libraries)).groups.flat().map((placed) => {
    if ("form" in placed) return placed;
    const { element, library, props, at } = placed;
    return { at, content: library === BUILT_IN ? element.markdown(props) : nestedList(props) };
  }).filter(({ content }) => content !== "");
}

/** There is no result here to hold a defect, so props on which a schema throws are refused. */
function readOrRefuse(content: HtmlContent, catalogue: Catalogue): PageContent {
  try {
    return readContent(content, catalogue);
  } catch (error) {
    if (!(error instanceof ElementFailure)) throw error;
    refuse(error.defect.path!, error.message);
  }
}
