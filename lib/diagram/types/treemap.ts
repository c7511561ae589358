import type plugin from "@mermaid-js/diagram-treemap";
import { quote } from "../../text/wording.ts";
import type { TreemapCell } from "../chart/chart.ts";
import { writtenDecimals, writtenSpecifier } from "../chart/number_text.ts";
import { flattened } from "../source/parse.ts";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { markedText } from "../source/label_text.ts";

type TreemapNode = ModelOf<typeof plugin>["roots"][number];

/** Treemaps: nested rectangles, as large as their values. */
export const treemap: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["treemap-beta", "treemap"],
  contents: ({ roots }) => ({
    texts: flattened(roots).map(({ name, markdown }) => markedText(name, markdown)),
  }),
  titleStatement: true,
  lostLabels: ({ roots }) =>
    flattened(roots).filter(({ value, children }) => value === undefined && children.length === 0)
      .map(({ name }) => ({
        code: "content-lost",
        message: `${quote(name)} has no value, so it has no cell. ` +
          "Give it one, or indent cells under it.",
      })),
  keptSettings: /^treemap\.valueFormat$/,
  chart({ roots, classes, accDescr }, { source, settings }) {
    let count = 0;
    const cellOf = (node: TreemapNode): TreemapCell => {
      const children = node.children.map(cellOf);
      const styles = classes.filter(({ name }) => name === node.classSelector)
        .flatMap(({ styles }) => styles);
      return {
        id: `cell:${count++}`,
        label: markedText(node.name, node.markdown),
        value: children.reduce((sum, { value }) => sum + value, node.value ?? 0),
        colour: /(?:^|[,;])\s*fill *: *([^,;]+)/.exec(styles.join())?.[1],
        children,
      };
    };
    const written = settings["treemap.valueFormat"];
    const format = {
      decimals: writtenDecimals(flattened(roots).flatMap(({ value }) => value ?? []), source),
      specifier: written ? writtenSpecifier(String(written)) : undefined,
    };
    return { kind: "treemap", description: accDescr, format, cells: roots.map(cellOf) };
  },
};
