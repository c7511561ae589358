import { isTight } from "../picture/plan.ts";
import { labelText } from "../source/label_text.ts";
import { drawSequence } from "../text/sequence/draw_sequence.ts";
import { outlineSequence } from "../text/sequence/outline_sequence.ts";
import {
  readSequence,
  type SequenceModel,
  type SequenceStatement,
} from "../text/sequence/read_sequence.ts";
import type { DiagramType } from "./diagram_type.ts";
import { sequenceRepairs } from "./repairs/sequence.ts";
import { sequenceLabels } from "./repairs/sequence_statements.ts";
import { flattened } from "../source/parse.ts";

/** Sequence diagrams: participants and the messages between them. */
export const sequence: DiagramType<SequenceModel> = {
  headers: ["sequenceDiagram"],
  contents({ participants, boxes, statements }) {
    const all = flattened(statements, statementsIn);
    const labelled = [
      ...participants,
      ...boxes,
      ...all.flatMap((each) => "sections" in each ? each.sections : []),
    ];
    return {
      nodes: participants.length,
      edges: all.filter(({ kind }) => kind === "message").length,
      texts: [
        ...labelled.map(({ label }) => label),
        ...all.map((each) => "text" in each ? each.text : ""),
      ]
        .map((text) => labelText(text)),
    };
  },
  keywords: "participant actor as create destroy activate deactivate note over left right of x " +
    "loop alt else opt par and critical option break rect box transparent end wrap nowrap",
  // A line that begins with `#` is a comment too.
  syntax: /^[ \t]*#.*/gm,
  titleStatement: true,
  unstyled: true,
  repairs: sequenceRepairs,
  settings: (plan, { participants }) => ({
    actorMargin: plan.spacing / 2,
    width: 2 * plan.spacing,
    height: 36,
    boxMargin: 3 + plan.spacing / 7,
    noteMargin: 6,
    diagramMarginX: 8,
    diagramMarginY: 8,
    // A destroyed participant's second box would stand where its last message is numbered.
    mirrorActors: !isTight(plan) && participants.every(({ destroyedBy }) => !destroyedBy),
  }),
  text: {
    labels: sequenceLabels,
    compact: (model, room) => drawSequence(readSequence(model), room),
    outline: (model) => outlineSequence(readSequence(model)),
  },
};

function statementsIn(statement: SequenceStatement): readonly SequenceStatement[] {
  if ("sections" in statement) return statement.sections.flatMap(({ statements }) => statements);
  return "statements" in statement ? statement.statements : [];
}
