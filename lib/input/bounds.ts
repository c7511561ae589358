import { refuse } from "./input_error.ts";
import { figure, formatPath, type Path } from "../text/wording.ts";

// Far past any valid request. Validation recurses and reports on every value, so it must never
// meet more than this.
const MAX_DEPTH = 100;
const MAX_VALUES = 50_000;

/**
 * Adds the values inside `root` to those `counted` so far. Throws if they are too deep or too many
 * to validate safely. A cycle counts as too deep.
 */
export function countValues(
  root: unknown,
  { at, counted = 0 }: { at: Path; counted?: number },
): number {
  const path = [...at];
  let values = counted;
  const refuseAs = (excess: string, advice: string): never =>
    refuse(
      formatPath(path.slice(0, Math.max(at.length, 2))),
      `${excess}, past every form's limit. ${advice}`,
    );
  const visit = (value: object): void => {
    if (path.length > MAX_DEPTH) {
      refuseAs(`Nested more than ${MAX_DEPTH} levels deep`, "Flatten it.");
    }
    const keys = Array.isArray(value) ? value : Object.keys(value);
    values += keys.length;
    if (values > MAX_VALUES) refuseAs(`More than ${figure(MAX_VALUES)} values`, "Send fewer.");
    for (let index = 0; index < keys.length; index++) {
      const key: PropertyKey = keys === value ? index : keys[index];
      const child: unknown = Reflect.get(value, key);
      if (typeof child !== "object" || child === null) continue;
      path.push(key);
      visit(child);
      path.pop();
    }
  };
  if (typeof root === "object" && root !== null) visit(root);
  return values;
}
