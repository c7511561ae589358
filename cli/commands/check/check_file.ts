import { faultIn, type SourceFault } from "../../../functions/mermaid/fault_finder.ts";
import { refuse } from "../../../lib/input/input_error.ts";
import { type InputFlags, readInput } from "../../files/read_input.ts";
import { describeSystemError } from "../../files/system_error.ts";
import { findDiagrams, isExcused } from "./find_diagrams.ts";
import { bare, linesOf, placeInFile, withSource } from "./placed_diagram.ts";
import { saveText } from "./save_text.ts";

/** What became of one diagram. A position is in the file as it is left. */
export type DiagramCheck =
  | { status: "sound" | "fixed" | "excused" }
  | SourceFault & { status: "broken" | "unread" };

/** Checks each diagram of a file, and with `fix` saves the repairs. Throws `InputError`. */
export async function checkFile(
  file: string,
  flags: InputFlags & { fix?: boolean },
): Promise<DiagramCheck[]> {
  const read = await readInput(file, flags);
  let lines = linesOf(read.text);
  const original = lines.map(bare);
  const checks: DiagramCheck[] = [];
  for (const found of findDiagrams(file, original)) {
    // A fix above may have added or removed lines.
    const shift = lines.length - original.length;
    const opening = found.opening + shift;
    if (isExcused(found, original)) checks.push({ status: "excused" });
    else if ("unread" in found) {
      const hint = `${found.unread}, so this diagram was not checked.`;
      checks.push({ status: "unread", line: opening + 1, column: 1, hint });
    } else {
      const diagram = { ...found, opening, first: found.first + shift };
      const fault = await faultIn(diagram.source);
      const repaired = diagram.canRewrite ? fault?.repaired : undefined;
      if (!fault) checks.push({ status: "sound" });
      else if (flags.fix && repaired) {
        lines = withSource(lines, { diagram, source: repaired });
        checks.push({ status: "fixed" });
      } else {
        checks.push({
          status: "broken",
          ...fault,
          repaired,
          ...placeInFile(fault, { diagram, lines }),
        });
      }
    }
  }
  if (checks.some(({ status }) => status === "fixed")) {
    await saveText(file, { read, text: lines.join("") })
      .catch((error) => refuse(file, `Cannot fix it: ${describeSystemError(error)}.`));
  }
  return checks;
}
