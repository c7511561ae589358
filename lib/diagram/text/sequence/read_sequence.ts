import type plugin from "@mermaid-js/diagram-sequence";
import { labelText } from "../../source/label_text.ts";
import type { ModelOf } from "../../types/diagram_type.ts";

/** A sequence diagram as it is drawn. Participants are named by their index, from the left. */
export interface Sequence {
  participants: string[];
  /** Named runs of participants. */
  groups: { label: string; first: number; last: number }[];
  steps: SequenceStep[];
}

/** One thing that happens, or one edge of a block such as `loop`. */
type SequenceStep = SequenceMessage | SequenceNote | LifelineChange | BlockEdge;

/** An arrow with its label, which begins with its number if it has one. */
export interface SequenceMessage {
  kind: "message";
  from: number;
  to: number;
  label: string;
  dotted: boolean;
  tail: MessageEnd;
  head: MessageEnd;
}

/** What is drawn where a message meets a lifeline. */
type MessageEnd = "none" | "arrow" | "open" | "cross";

/** A note beside one lifeline, or over a run of them. */
export interface SequenceNote {
  kind: "note";
  placement: "left" | "right" | "over";
  first: number;
  last: number;
  label: string;
}

/** A participant begins or ceases to be active, or to exist. */
interface LifelineChange {
  kind: "activate" | "deactivate" | "create" | "destroy";
  participant: number;
}

/** The start of a block, of its next branch, or its end. The label begins with its keyword. */
export interface BlockEdge {
  kind: "open" | "branch" | "close";
  label: string;
}

/** What Mermaid's parser gives for a sequence diagram. */
export type SequenceModel = ModelOf<typeof plugin>;

/** One statement of a sequence diagram, as it is parsed. */
export type SequenceStatement = SequenceModel["statements"][number];

type ParsedMessage = Extract<SequenceStatement, { kind: "message" }>;

// The keyword that opens each further branch of a block.
const BRANCHES: Record<string, string> = { alt: "else", critical: "option" };

/** Lists the steps of a parsed sequence diagram, in order. */
export function readSequence({ participants, boxes, statements }: SequenceModel): Sequence {
  const place = (id: string): number => participants.findIndex((each) => each.id === id);
  const span = (ids: readonly string[]): { first: number; last: number } => (
    { first: Math.min(...ids.map(place)), last: Math.max(...ids.map(place)) }
  );
  const numbers = { next: 1, step: 1, visible: false };

  function messageSteps({ ast, text, arrow, activation, ...ends }: ParsedMessage): SequenceStep[] {
    const [from, to] = [place(ends.from), place(ends.to)];
    const label = ((numbers.visible ? `${numbers.next}. ` : "") + labelText(text)).trimEnd();
    numbers.next = Number((numbers.next + numbers.step).toFixed(2));
    const changes = (kind: "create" | "destroy", by: "createdBy" | "destroyedBy"): SequenceStep[] =>
      participants.flatMap((each, participant) => each[by] === ast ? [{ kind, participant }] : []);
    return [
      ...changes("create", "createdBy"),
      { kind: "message", from, to, label, dotted: arrow.includes("dotted"), ...endsOf(arrow) },
      ...activation
        ? [{ kind: activation, participant: activation === "activate" ? to : from }]
        : [],
      ...changes("destroy", "destroyedBy"),
    ];
  }

  function steps(statement: SequenceStatement): SequenceStep[] {
    switch (statement.kind) {
      case "message":
        return messageSteps(statement);
      case "note": {
        const { placement, participants, text } = statement;
        return [{ kind: "note", placement, ...span(participants), label: labelText(text) }];
      }
      case "activation": {
        const kind = statement.active ? "activate" : "deactivate";
        const participant = place(statement.participant);
        return participant < 0 ? [] : [{ kind, participant }];
      }
      case "fragment": {
        const { fragment, sections } = statement;
        const inside = sections.flatMap(({ label, statements }, index): SequenceStep[] => {
          const keyword = index === 0 ? fragment : BRANCHES[fragment] ?? "and";
          const title = keyword + (label && ` [${labelText(label)}]`);
          return [
            { kind: index === 0 ? "open" : "branch", label: title },
            ...statements.flatMap(steps),
          ];
        });
        return [...inside, { kind: "close", label: "" }];
      }
      case "rect":
        return statement.statements.flatMap(steps);
      case "autonumber": {
        const { start = numbers.next, step = numbers.step, visible } = statement;
        Object.assign(numbers, { next: start, step, visible });
        return [];
      }
    }
  }

  return {
    participants: participants.map(({ label }) => labelText(label)),
    groups: boxes.filter(({ participants }) => participants.length > 0)
      .map(({ label, participants }) => ({ label: labelText(label), ...span(participants) })),
    steps: statements.flatMap(steps),
  };
}

function endsOf(arrow: string): { tail: MessageEnd; head: MessageEnd } {
  if (arrow.startsWith("bidirectional")) return { tail: "arrow", head: "arrow" };
  if (arrow.includes("reverse")) return { tail: "arrow", head: "none" };
  // Mermaid's `open` is a line with no head, and its `point` is an open head.
  const heads: Record<string, MessageEnd> = { cross: "cross", open: "none", point: "open" };
  return { tail: "none", head: heads[arrow.split("_")[1]!] ?? "arrow" };
}
