import type { Line } from "../rows/sheet.ts";
import type { Branch } from "./outline.ts";

/**
 *     src
 *     ├─ lib
 *     │  └─ mod.ts
 *     └─ main.ts
 */
export function treeLines(roots: Branch[]): Line[] {
  const lines: Line[] = [];
  const add = (branch: Branch, prefix: string, hanging: string): void => {
    lines.push({ prefix, hanging, text: branch.label, path: branch.path, offset: branch.offset });
    for (const child of branch.children) {
      if (child === branch.children.at(-1)) add(child, `${hanging}└─ `, `${hanging}   `);
      else add(child, `${hanging}├─ `, `${hanging}│  `);
    }
  };
  for (const root of roots) add(root, "", "");
  return lines;
}
