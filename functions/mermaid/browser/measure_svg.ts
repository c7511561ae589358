/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import type { Box, Point } from "../../../lib/forms/mermaid/picture/geometry.ts";
import type { Part, Picture, TextLine } from "../../../lib/forms/mermaid/picture/picture.ts";

/**
 * Opens an SVG in place of whatever the page showed, and gives its {@link Picture} as JSON.
 * This function is sent to the browser as text, so it can use nothing from outside itself.
 */
export async function measureSvg(svg: string): Promise<string> {
  const ROLES = { node: "node", edge: "edge", edgeLabel: "edge-label", cluster: "group" } as const;
  const nowhere = { left: 0, top: 0, right: 0, bottom: 0 };

  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
  const root = parsed.documentElement;
  const all = [root, ...root.querySelectorAll("*")];
  const picture: Picture = {
    elements: [...new Set(all.map(({ localName }) => localName))],
    attributes: [...new Set(all.flatMap((element) => element.getAttributeNames()))],
    references: all.flatMap(referencesIn),
    title: root.querySelector(":scope > title")?.textContent ?? undefined,
    canvas: nowhere,
    extent: nowhere,
    families: [],
    parts: [],
  };
  const error = parsed.querySelector("parsererror div, parsererror");
  if (error || !(root instanceof SVGSVGElement)) {
    return JSON.stringify({
      ...picture,
      malformed: error?.textContent ?? "The root is not <svg>.",
    });
  }

  document.body.replaceChildren(root);
  root.getBBox();
  await Promise.allSettled([...document.fonts].map((face) => face.load()));
  const toCanvas = root.getScreenCTM()!.inverse();
  const stacks = new Set<string>();
  const parts = new Map<Element, Part>();

  for (const element of all) {
    if (!(element instanceof SVGGeometryElement || element instanceof SVGTextElement)) continue;
    const style = getComputedStyle(element);
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    const filled = isPainted(style.fill, style.fillOpacity);
    const { a, b, c, d, e, f } = toCanvas.multiply(element.getScreenCTM()!);
    const place = (x: number, y: number): Point => [
      Math.round((a * x + c * y + e) * 100) / 100,
      Math.round((b * x + d * y + f) * 100) / 100,
    ];
    const part = partOf(element);
    if (element instanceof SVGTextElement) {
      stacks.add(style.fontFamily);
      if (filled) part.lines.push(...linesOf(element, place));
    } else if (part.role !== "other") {
      const paint = {
        marker: element.matches(".marker") ? part.strokes.length : undefined,
        filled,
        dashed: /[1-9]/.test(style.strokeDasharray),
        width: isPainted(style.stroke, style.strokeOpacity) ? parseFloat(style.strokeWidth) : 0,
      };
      for (const run of sample(element)) {
        part.strokes.push({ ...paint, points: run.map(({ x, y }) => place(x, y)) });
      }
    }
  }

  const faces = Map.groupBy(document.fonts, ({ family }) => family);
  picture.families = [...faces.keys()].filter((family) =>
    faces.get(family)!.every(({ status }) => status === "loaded") &&
    [...stacks].every((stack) => stack.includes(family))
  );
  picture.canvas = boxOf(root.viewBox.baseVal);
  picture.extent = boxOf(root.getBBox());
  picture.parts = [...parts.values()];
  return JSON.stringify(picture);

  function referencesIn(element: Element): string[] {
    const styles = [...element.attributes].filter(({ name }) =>
      !/^(data-|aria-|id$|class$)/.test(name)
    )
      .map(({ value }) => value);
    if (element.localName === "style") styles.push(element.textContent ?? "");
    // A backslash is how CSS spells either word in disguise.
    return styles.join(" ").match(/(url\(|image-set\(|@import|\\).{0,30}/gi) ?? [];
  }

  function partOf(element: Element): Part {
    const owner = element.closest("g:is(.node, .edge, .edgeLabel, .cluster)") ?? root;
    if (!parts.has(owner)) {
      const role = Object.entries(ROLES).find(([name]) => owner.classList.contains(name))?.[1];
      parts.set(owner, {
        role: role ?? "other",
        id: owner.getAttribute("data-id") ?? "",
        classes: [...owner.classList],
        strokes: [],
        lines: [],
      });
    }
    return parts.get(owner)!;
  }

  function isPainted(paint: string, opacity: string): boolean {
    return paint !== "none" && !/^rgba\(.*, 0\)$/.test(paint) && Number(opacity) > 0;
  }

  function boxOf({ x, y, width, height }: DOMRect): Box {
    return { left: x, top: y, right: x + width, bottom: y + height };
  }

  /** A text's lines are its children that have a place of their own, or else the text itself. */
  function linesOf(text: SVGTextElement, place: (x: number, y: number) => Point): TextLine[] {
    const rows = [...text.querySelectorAll<SVGTSpanElement>(":scope > tspan[x]")];
    return (rows.length > 0 ? rows : [text]).flatMap((row) => {
      const { x, y, width, height } = row.getBBox();
      if (height === 0) return [];
      // The font's own box is 1.36 times its size, most of the excess being above the letters.
      const [left, top] = place(x, y + height * 0.2);
      const [right, bottom] = place(x + width, y + height * 0.94);
      return [{ text: row.textContent ?? "", box: { left, top, right, bottom } }];
    });
  }

  /** Halves a path until each piece is as long as its chord, so a straight run costs two points. */
  function sample(shape: SVGGeometryElement): DOMPoint[][] {
    const length = shape.getTotalLength();
    if (length === 0) return [];
    const runs = [[shape.getPointAtLength(0)]];
    const extend = (from: number, to: number, end: DOMPoint): void => {
      const run = runs.at(-1)!;
      const [arc, chord] = [to - from, Math.hypot(end.x - run.at(-1)!.x, end.y - run.at(-1)!.y)];
      // A piece cannot stray from its chord by more than half the root of this.
      if (Math.abs(arc * arc - chord * chord) <= 4) run.push(end);
      else if (arc < 0.5) runs.push([end]);
      else {
        const middle = (from + to) / 2;
        extend(from, middle, shape.getPointAtLength(middle));
        extend(middle, to, end);
      }
    };
    extend(0, length, shape.getPointAtLength(length));
    return runs;
  }
}
