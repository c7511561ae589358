import type plugin from "@mermaid-js/diagram-timeline";
import { labelText } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { timelineRepairs } from "./repairs/plans.ts";

/** Timelines: periods in order, each with its events. */
export const timeline: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["timeline"],
  contents({ sections, periods }) {
    const all = [...sections, ...periods, ...periods.flatMap(({ events }) => events)];
    return { texts: all.map(({ text }) => labelText(text)) };
  },
  keywords: "section",
  titleStatement: true,
  repairs: timelineRepairs,
  series: "tinted",
  settings: () => ({ padding: 8, leftMargin: 8 }),
};
