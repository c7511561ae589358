// deno task demo: writes the first example of each form to artifacts/native-*.
import process from "node:process";
import { describe } from "../../lib/forms/describe.ts";
import { render } from "../../lib/forms/render.ts";
import { FORM_NAMES } from "../../lib/forms/request.ts";
import { writeFiles } from "../files/write_files.ts";
import { conclude, print } from "../output.ts";
import { openSession } from "../session.ts";

const { settings, host, fieldNames, close } = openSession();
try {
  for (const form of FORM_NAMES) {
    const [example] = describe(form).examples;
    const result = await render(
      { ...example!, terminalColumns: 60, formats: ["svg", "png"] },
      host,
    );
    const files = result.artifacts.map((each) => ({
      ...each,
      name: each.name.replace(/^[^.]+/, `native-${form}`),
    }));
    for (const path of await writeFiles(settings.artifactDir, files)) print(`${path}\n`);
    const exitCode = conclude(result, fieldNames);
    process.exitCode ||= exitCode;
  }
} finally {
  await close();
}
