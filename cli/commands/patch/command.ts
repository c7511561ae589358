import type { Command } from "commander";
import { refuse } from "../../../lib/input/input_error.ts";
import { nameAfterInput } from "../../field_names.ts";
import { fileArgument, MAX_BYTES, STDIN, textToShow } from "../../files/read_input.ts";
import { wholeNumber } from "../../flags.ts";
import { showRender, withRenderFlags } from "../../forms/show_render.ts";
import { overflowOption, withSecretFlags } from "../../messages/flags.ts";
import { withSendFlag } from "../../send/flags.ts";
import type { Act, CommandSession } from "../../session.ts";
import type { PatchFlags } from "./send_patch.ts";

/** `patch`. */
export function define(command: Command, act: Act): void {
  withSecretFlags(withSendFlag(withRenderFlags(command)))
    .description("show what git diff or diff -u prints, under a tree of the changed files")
    .addArgument(fileArgument)
    .option("--max-parts <n>", "for --send: the most messages (default: 50000)", wholeNumber)
    .addOption(overflowOption)
    .action((file: string = STDIN, flags: PatchFlags) =>
      act(async (session) => {
        const fields = ["content.patch", "items[0]", "items[0].content.patch"];
        nameAfterInput(session.fieldNames, { file, fields });
        if (!flags.send) return await showPatch(file, { flags, session });
        return await (await import("./send_patch.ts")).sendPatch(file, { flags, session });
      })
    );
}

async function showPatch(
  file: string,
  { flags, session }: { flags: PatchFlags; session: CommandSession },
): Promise<number> {
  if ((flags.maxParts ?? flags.overflow ?? flags.maskEnv) !== undefined) {
    refuse("", "--max-parts, --overflow and --mask-env need --send.");
  }
  const { chunks, warnings } = textToShow(file, { ...flags, maxBytes: MAX_BYTES });
  const patch = (await Array.fromAsync(chunks)).join("");
  return showRender({ form: "patch", content: { patch } }, { flags, session, warnings });
}
