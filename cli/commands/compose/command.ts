import type { Command } from "commander";
import { compose } from "../../../lib/compose/compose.ts";
import { DESTINATION_NAMES } from "../../../lib/destinations/destinations.ts";
import { readInput, STDIN } from "../../files/read_input.ts";
import { cleanOption } from "../../messages/cleaning.ts";
import {
  type ComposeFlags,
  composeInput,
  withInputFindings,
} from "../../messages/compose_input.ts";
import { withComposeFlags, withSecretFlags } from "../../messages/flags.ts";
import { showParts, withPartFlags } from "../../messages/show_parts.ts";
import { showDelivery } from "../../send/delivery.ts";
import { type SendFlags, withSendFlag } from "../../send/flags.ts";
import { senderFor } from "../../send/sender_for.ts";
import { type Act, offScreenHost } from "../../session.ts";
import { type ColourFlags, showsColour } from "../../terminal/colour.ts";
import { sendComposed } from "./relay_input.ts";

/** `compose`. */
export function define(command: Command, act: Act): void {
  const composing = withPartFlags(command, DESTINATION_NAMES);
  withSecretFlags(withSendFlag(withComposeFlags(composing)))
    .description("fit an answer's tables and diagrams to a destination, and split it")
    .argument("[file]", "Markdown, or a JSON request with items; standard input without one")
    .addOption(cleanOption)
    .action((file: string = STDIN, flags: ComposeFlags & SendFlags & ColourFlags) =>
      act(async (session) => {
        if (flags.send) {
          const sending = { sender: senderFor(flags), flags, session };
          return showDelivery(await sendComposed(file, sending), sending);
        }
        const { text } = await readInput(file, flags);
        const input = composeInput(text, { file, flags, names: session.fieldNames });
        // Text for a terminal that is printed here is for this one.
        const isShown = input.request.to === "terminal" && !flags.out && !flags.json &&
          !flags.ndjson;
        const colour = flags.colour ?? input.request.colour ?? (isShown && showsColour());
        const host = isShown ? session.host : offScreenHost(session);
        const result = await compose({ ...input.request, colour }, host);
        return showParts(withInputFindings(result, input), { flags, session });
      })
    );
}
