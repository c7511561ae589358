import type plugin from "@mermaid-js/diagram-journey";
import { labelText } from "../source/label_text.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { journeyRepairs } from "./repairs/plans.ts";
import { widestLine } from "./widest_line.ts";

/** User journeys: tasks in sections, each with a score and the people in it. */
export const journey: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["journey"],
  contents: ({ sections, tasks, actors }) => ({
    nodes: tasks.length,
    texts: [...[...sections, ...tasks].map(({ name }) => name), ...actors].map((text) =>
      labelText(text)
    ),
  }),
  keywords: "section",
  titleStatement: true,
  repairs: journeyRepairs,
  series: "tinted",
  settings({ spacing }, model) {
    // Mermaid's boxes have one size, whatever their labels. Any taller than three lines would hide
    // the faces, so they grow in width.
    const names = model.tasks.map(({ name }) => name);
    const words = names.flatMap((name) => name.match(/[!-~]+/g) ?? []);
    return {
      width: 20 + Math.max(100, widestLine(words, 14), widestLine(names, 14) / 2.5),
      height: 64,
      taskMargin: spacing / 4,
      leftMargin: 60,
      diagramMarginX: 8,
      titleFontSize: "18px",
    };
  },
};
