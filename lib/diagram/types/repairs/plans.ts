// Gantt charts, journeys and timelines have no quotes, and end a name at its first colon.
import { labelEscaper } from "../../source/label_escaper.ts";
import type { SourceRepairs } from "../diagram_type.ts";
import { rewriteLabels, TITLE } from "./line_labels.ts";

const SECTION = /^section\s+(.*)/di;
const NOT_A_TASK = /^(?:title|section|click|\w+Format|todayMarker|(?:in|ex)cludes)\s/di;
// Mermaid gives a task of `3 days` no length at all.
const SPELT_UNIT = /[:,] *[\d.]+( *(?:second|minute|hour|day|week|month|year)s?)$/di;

// The group is what parts a second `after` from the first.
const SECOND_AFTER = /[:,] *after [\w -]+(, *after) /d;
// Mermaid takes this id for the start, and this start for the end. The group is the line's end.
const MILESTONE_WITH_NO_LENGTH =
  /: *(?:(?:done|active|crit), *)*milestone, *(?:(?:done|active|crit), *)*(?!done|active|crit)[a-z][\w-]*, *(?:\d{4}-\d\d-\d\d|after [\w -]+)()$/di;
// The group is the first letter of a task's name that Mermaid takes for a keyword.
const KEYWORD_FIRST = /^(?=call |click |href )(\w)[^"(]*: *\w[^"(]*$/di;

// Mermaid takes `title: Plan` for a task. The group is the colon.
const COLON_AFTER_KEYWORD = /^(?:title|section|dateFormat|axisFormat|excludes)(:) (?!.*,)/d;

const removeKeywordColons = rewriteLabels([COLON_AFTER_KEYWORD], () => "");
const escapeName = labelEscaper({ reserved: /:/ });

/**
 * The repairs of a Gantt chart's source. A task's name runs to the last colon that is not a time's.
 * Mermaid would read the rest of it as an id, so that the tasks `after` it lose their dates.
 *
 *     Phase 1: design :a1, 2024-01-01, 3d   →   Phase 1#58; design :a1, 2024-01-01, 3d
 */
export const ganttRepairs: SourceRepairs = {
  correctSyntax: [
    removeKeywordColons,
    rewriteLabels([KEYWORD_FIRST], (letter) => `#${letter.charCodeAt(0)};`),
    rewriteLabels([NOT_A_TASK, SPELT_UNIT], unitLetter),
    rewriteLabels([NOT_A_TASK, SECOND_AFTER], () => ""),
    rewriteLabels([NOT_A_TASK, MILESTONE_WITH_NO_LENGTH], () => ", 0d"),
  ],
  escapeLabels: rewriteLabels([
    NOT_A_TASK,
    /^(.*)(?:(?<!\d):|:(?!\d\d\b))/d,
  ], escapeName),
};

/** The repairs of a journey's source. A task's name runs to its score. */
export const journeyRepairs: SourceRepairs = {
  correctSyntax: [removeKeywordColons],
  escapeLabels: rewriteLabels(
    [TITLE, SECTION, /^(?!#)(.*?): *\d+ *(?::[^:]*)?$/d],
    labelEscaper({ reserved: /[:;#]/ }),
  ),
};

/** The repairs of a timeline's source. A period may hold a time, such as `09:30`. */
export const timelineRepairs: SourceRepairs = {
  correctSyntax: [removeKeywordColons],
  escapeLabels: rewriteLabels([
    TITLE,
    SECTION,
    /^(?!#)((?:[^:]*(?:(?<=\d):\d\d|(?<=HH|MM):(?:MM|SS))\b)+)/di,
  ], escapeName),
};

/** Gives Mermaid's letter for a unit of time: ` days` → `d`. */
function unitLetter(unit: string): string {
  return /month/i.test(unit) ? "M" : unit.trim()[0]!.toLowerCase();
}
