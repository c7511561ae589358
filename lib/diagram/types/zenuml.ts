import type { zenuml as plugin } from "@mermaid-js/diagram-zenuml";
import { emphasisedText } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { flattened } from "../source/parse.ts";

/** The fields that a message, a fragment or one of a fragment's sections may have. */
interface ZenumlStatement {
  label?: string;
  method?: string;
  args?: string;
  comment?: string;
  statements?: readonly ZenumlStatement[];
  sections?: readonly ZenumlStatement[];
}

/** Sequence diagrams in ZenUML's syntax, which reads like code. */
export const zenuml: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["zenuml"],
  mermaid11: { missing: true },
  contents({ participants, groups, statements }) {
    const all = flattened(statements, partsOf);
    return {
      nodes: participants.length,
      edges: all.length,
      texts: [
        ...[...participants, ...groups].map(({ label }) => label),
        // A block has the label of its first section too, and that is drawn once.
        ...all.flatMap((
          { label, sections, method, args, comment },
        ) => [label === sections?.[0]?.label ? "" : label, method, args, comment]),
      ].map(emphasisedText),
    };
  },
  keywords: "new group while foreach starter reply as for else loop opt par critical",
  titleStatement: true,
  drawsComments: true,
};

function partsOf({ statements, sections = [] }: ZenumlStatement): readonly ZenumlStatement[] {
  return statements ?? sections;
}
