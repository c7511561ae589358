import type plugin from "@mermaid-js/diagram-gantt";
import { quote } from "../../text/wording.ts";
import { type Datum, GAUGES, inProportion, type Marks } from "../chart/datum.ts";
import type { SourceDefect } from "../source/edited_source.ts";
import { labelText } from "../source/label_text.ts";
import { insertion } from "../source/pieces.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { ganttRepairs } from "./repairs/plans.ts";
import { widestLine } from "./widest_line.ts";

type GanttModel = ModelOf<typeof plugin>;
type GanttTask = GanttModel["tasks"][number];

const DAY = 86_400_000;
const DAYS_IN: Record<string, number> = { m: 1 / 1440, h: 1 / 24, d: 1, w: 7 };

/** Gantt charts: tasks as bars along a time axis, in sections. */
export const gantt: DiagramType<GanttModel> = {
  headers: ["gantt"],
  contents: ({ sections, tasks }) => ({
    nodes: tasks.length,
    texts: [...sections, ...tasks].map(({ text }) => labelText(text)),
  }),
  // A step is a day that is tested against `excludes`. This is 200 tasks of two years each.
  maxLayoutWork: 400_000,
  keywords: "section",
  syntax:
    /^[ \t]*(?:\w+Format|tickInterval|todayMarker|(?:in|ex)cludes|inclusiveEndDates|topAxis|week(?:day|end))\b.*/gim,
  titleStatement: true,
  repairs: ganttRepairs,
  lostLabels: unknownTasks,
  hasTicks: true,
  // Mermaid writes a name as short as "GA" over its milestone. With spaces after it, it goes beside.
  corrections: ({ tasks }) =>
    tasks.filter(({ tags, text }) => tags.includes("milestone") && text.trim().length < 6)
      .map(({ range, text }) =>
        insertion(range.start + text.trim().length, "\u00a0\u2060".repeat(6))
      ),
  data: barData,
  settings({ spacing }, model) {
    // Mermaid leaves a fixed margin for the sections' names, and draws the bars over a longer one.
    const leftPadding = 24 + widestLine(model.sections.map(({ text }) => text), 13);
    const useWidth = leftPadding + 300 + 11 * spacing;
    return {
      useWidth,
      leftPadding,
      rightPadding: 24,
      fontSize: 13,
      sectionFontSize: 13,
      barHeight: 22,
    };
  },
};

/** Finds tasks that are timed by one that does not exist. Mermaid would draw them at today. */
function unknownTasks({ tasks }: GanttModel): SourceDefect[] {
  const ids = new Set(tasks.map(({ id }) => id));
  return tasks.flatMap(({ fields, range }) =>
    fields.flatMap((field) => /^(?:after|until)\s+(.*)/.exec(field)?.[1]?.split(/\s+/) ?? [])
      .filter((id) => !ids.has(id)).map((id) => ({
        code: "content-lost",
        message: `No task has the id ${quote(id)}, so this one has no date. Give a task that id.`,
        at: range.start,
      }))
  );
}

/** Every task must have a bar. Those whose days are plain from the source must be in proportion. */
function barData(model: GanttModel, marks: Marks): Datum[] {
  const amounts = model.tasks.map((task) => {
    const isBar = !task.tags.includes("milestone") && !task.tags.includes("vert");
    const isPlain = isBar && marks.shapes.get(task.id)?.length === 1;
    return { id: task.id, label: labelText(task.text), value: isPlain ? daysOf(task, model) : NaN };
  });
  return inProportion(amounts, { marks, gauge: GAUGES.length })
    .map((datum) => ({ fits: () => true, ...datum }));
}

/** The days that a task's bar spans, or NaN if that takes a calendar or another task to tell. */
function daysOf({ start = "", end }: GanttTask, model: GanttModel): number {
  if (model.excludes.length > 0) return NaN;
  const [, count, unit] = /^(\d+)([mhdw])$/.exec(end.trim()) ?? [];
  if (unit) return Number(count) * DAYS_IN[unit]!;
  if (model.dateFormat.trim() !== "YYYY-MM-DD") return NaN;
  const dayOf = (date: string): number => Date.parse(`${date.trim()}T00:00Z`) / DAY;
  return dayOf(end) - dayOf(start) + Number(model.inclusiveEndDates);
}
