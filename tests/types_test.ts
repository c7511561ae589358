import assert from "node:assert/strict";
import { inProject } from "./process.ts";
import { scratchFolder } from "./scratch_folder.ts";
import { typeErrors } from "./type_errors.ts";

// One run checks them all, since the library takes most of its time.
Deno.test("the programs that show what the types allow compile", async () => {
  const programs = [
    // A request that names its form as a type has its content checked.
    "tests/forms/content_types.ts",
    // Each SDK's stream is a source with no cast.
    "tests/events/clients.ts",
    // It is written against the released types.
    "tests/released/program.ts",
  ];
  assert.equal(await typeErrors(programs.map(inProject)), "");
});

Deno.test("the compiler finds a wrong type", async () => {
  using folder = scratchFolder(inProject(".cache"));
  const wrong = folder.write("wrong.ts", "export const count: number = [1][0];");
  assert.match(await typeErrors(wrong), /wrong\.ts.*'number \| undefined'/);
});
