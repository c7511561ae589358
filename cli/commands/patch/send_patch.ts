import { readInput } from "../../files/read_input.ts";
import type { RenderFlags } from "../../forms/show_render.ts";
import { type ComposeFlags, composeOptionsOf } from "../../messages/compose_input.ts";
import { sendRequest, showDelivery } from "../../send/delivery.ts";
import type { SendFlags } from "../../send/flags.ts";
import { senderFor } from "../../send/sender_for.ts";
import type { CommandSession } from "../../session.ts";

/** The flags of `patch`. */
export type PatchFlags = RenderFlags & SendFlags & ComposeFlags;

/** `patch --send`. Gives the exit code. */
export async function sendPatch(
  file: string,
  { flags, session }: { flags: PatchFlags; session: CommandSession },
): Promise<number> {
  const sending = { sender: senderFor(flags), flags, session };
  const item = { form: "patch", content: { patch: (await readInput(file, flags)).text } } as const;
  const request = { items: [item], terminalColumns: flags.columns, ...composeOptionsOf(flags) };
  return showDelivery(await sendRequest(request, sending), sending);
}
