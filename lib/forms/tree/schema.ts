import { z } from "zod";
import { printableLine } from "../../input/printable.ts";
import { figure } from "../../input/wording.ts";
import type { Finding } from "../../result.ts";
import { type Excess, findExcess } from "../nesting.ts";
import { type Branch, branchesOf, type TreeNode } from "./outline.ts";
import { branchesOfPaths, pathWarnings, segmentsOf } from "./paths.ts";

/** A tree, however the request spelled it. */
export interface Tree {
  roots: Branch[];
  warnings: Finding[];
}

type Limits = Record<"nodes" | "levels" | "labelLength", number>;

/** Depth does not scale: it is bounded by the width of a row. */
export function treeLimits(scale: number): Limits {
  return { nodes: 300 * scale, levels: 16, labelLength: 2048 * scale };
}

/** `{roots}` or `{paths}`. */
export function treeSchema(scale: number): z.ZodType<Tree> {
  const limits = treeLimits(scale);
  const node: z.ZodType<TreeNode> = z.strictObject({
    label: printableLine(limits.labelLength).min(1).describe("One line of text."),
    children: z.array(z.lazy(() => node)).optional(),
  });
  return z.strictObject({
    roots: z.array(node).min(1).optional().describe("The top-level nodes, in order."),
    paths: z.array(printableLine(limits.levels * (limits.labelLength + 1))).min(1).optional()
      .describe("File paths, such as `git ls-files` prints."),
  }).describe("Give either roots or paths.").transform(({ roots, paths }, context) => {
    const refuse = ({ path, message }: Excess, ...at: string[]): never => {
      context.addIssue({ code: "custom", path: [...at, ...path], message });
      return z.NEVER;
    };
    if (!roots === !paths) return refuse({ path: [], message: "Give either roots or paths." });
    const misfit = paths && findMisfit(paths, limits);
    if (misfit) return refuse(misfit, "paths");

    const branches = paths ? branchesOfPaths(paths) : branchesOf(roots!);
    const excess = findExcess(branches, {
      noun: "node",
      maxItems: limits.nodes,
      maxLevels: limits.levels,
      listsOf: ({ children }) => ({ children }),
    });
    if (excess) return refuse(excess, paths ? "paths" : "roots");
    return { roots: branches, warnings: paths ? pathWarnings(paths) : [] };
  });
}

function findMisfit(paths: string[], { levels, labelLength }: Limits): Excess | undefined {
  let named = false;
  for (const [index, listed] of paths.entries()) {
    const segments = segmentsOf(listed);
    named ||= segments.length > 0;
    const message = segments.length > levels
      ? `Has ${segments.length} levels, and the limit is ${levels}. Start from a deeper folder.`
      : segments.some(({ label }) => [...label].length > labelLength) &&
        `Has a name of more than ${figure(labelLength)} characters. Shorten it.`;
    if (message) return { path: [index], message };
  }
  return named ? undefined : { path: [], message: "Names no file. Give at least one path." };
}
