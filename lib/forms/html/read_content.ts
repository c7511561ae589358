import * as z from "zod";
import { InputError, refuse } from "../../input/input_error.ts";
import { parseInput } from "../../input/parse_input.ts";
import type { Defect, Warning } from "../../result/verdict.ts";
import { counted, figure, formatPath, type Path, quote } from "../../text/wording.ts";
import type { Chart } from "../chart.ts";
import type { RenderRequest } from "../request.ts";
import type { BuiltInElement } from "./built_in/fields.ts";
import { page, type PageProps, sectionTop } from "./built_in/page.ts";
import { BUILT_IN, type Catalogue, type CatalogueEntry } from "./catalogue.ts";
import { HTML_LIMITS, type HtmlContent } from "./schema.ts";
import { reasonOf } from "../../text/reason_of.ts";

/** An element with its valid props, which stand at `at` in the request. */
export interface PlacedProps extends Omit<CatalogueEntry, "element"> {
  element: Pick<BuiltInElement, "render" | "chart" | "reflow" | "markdown">;
  props: unknown;
  at: Path;
}

/** Another form in a page, not yet validated. `at` is its section. */
export interface PlacedForm extends Pick<RenderRequest, "form" | "content"> {
  at: Path;
}

/** What a page shows, from the top down, in groups that stand close together. */
export interface PageContent {
  groups: (PlacedProps | PlacedForm)[][];
  warnings: Warning[];
}

/** A string, number, boolean or null in some props. */
interface PropsLeaf {
  value: unknown;
  path: Path;
}

/** Thrown when an element's own code throws. It ends as the result's defect. */
export class ElementFailure extends Error {
  readonly defect: Defect;

  constructor({ name, at }: { name: string; at: Path }, cause: unknown) {
    super(`The element ${quote(name)} failed: ${reasonOf(cause).replace(/\.?$/, ".")}`, { cause });
    this.defect = { code: "element-failed", message: this.message, path: formatPath(at) };
  }
}

/** Validates the props of an element and, if it is a page, of its sections. Throws `InputError`. */
export function readContent(content: HtmlContent, catalogue: Catalogue): PageContent {
  const warnings: Warning[] = [];
  const place = (given: HtmlContent, at: Path, names: string[]): PlacedProps => {
    const name = parseInput(z.enum(names), given.element, { at: [...at, "element"] });
    const entry = catalogue.get(name.value)!;
    const where = [...at, "props"];
    try {
      const props = parseInput(entry.element.props, given.props, { at: where });
      warnings.push(...name.warnings, ...props.warnings);
      return { ...entry, props: props.value, at: where };
    } catch (cause) {
      throw cause instanceof InputError
        ? cause
        : new ElementFailure({ ...entry, at: where }, cause);
    }
  };

  const names = [...catalogue.keys()];
  const top = place(content, ["content"], names);
  if (top.element !== page) {
    assertWithinLimits([content.props]);
    return { groups: [[top]], warnings };
  }
  const { sections, ...introduction } = top.props as PageProps;
  const inner = names.filter((name) => name !== top.name);
  const groups = sections.map(
    ({ element, props, form, content, ...words }, index): PageContent["groups"][0] => {
      const at = [...top.at, "sections", index];
      return [
        { name: top.name, library: BUILT_IN, element: sectionTop, props: words, at },
        ...props ? [place({ element: element!, props }, at, inner)] : [],
        ...form ? [{ form, content: content!, at }] : [],
      ];
    },
  );
  assertWithinLimits(sections.flatMap(({ title, text, props }) => [title, text, props]));
  const drawings = groups.flat().filter((placed) => "form" in placed || chartIn(placed));
  assertAtMost(drawings.length, ["drawing", HTML_LIMITS.drawings]);
  return { groups: [[{ ...top, props: introduction }], ...groups], warnings };
}

/** The chart that one of our elements has, if any. */
export function chartIn({ element, library, props }: PlacedProps): Chart | undefined {
  return library === BUILT_IN ? element.chart?.(props) : undefined;
}

/** Every leaf of a JSON value, with its path from `path`. */
export function leavesOf(value: unknown, path: Path = []): PropsLeaf[] {
  if (typeof value !== "object" || value === null) {
    return value === undefined ? [] : [{ value, path }];
  }
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return entries.flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

/** A library's schema may have no limits of its own, so these hold for every element. */
function assertWithinLimits(allProps: unknown[]): void {
  const leaves = allProps.flatMap((props) => leavesOf(props));
  const levels = leaves.reduce((most, { path }) => Math.max(most, path.length), 0);
  const characters = leaves.reduce((sum, { value }) => sum + String(value).length, 0);
  assertAtMost(levels, ["level", HTML_LIMITS.levels]);
  assertAtMost(leaves.length, ["value", HTML_LIMITS.values]);
  assertAtMost(characters, ["character", HTML_LIMITS.characters]);
}

function assertAtMost(count: number, [noun, most]: [noun: string, most: number]): void {
  if (count <= most) return;
  const message = `Has ${counted(count, noun)}, and the limit is ${figure(most)}. Send less.`;
  refuse("content.props", message);
}
