import type { SourceFault } from "../../lib/diagram/source/portable_source.ts";
import { EnvironmentError, environmentMessage } from "./environment_error.ts";

export type { SourceFault };

// A hosted function is no way out here, since the parser always runs in this process.
const NO_PARSER = "Checking diagrams needs the optional package mermaid, which is missing. " +
  "Install show-me-edge again with npm's --include=optional.";

/** Finds the first thing that stops Mermaid drawing a source. Only the parser is loaded for it. */
export async function faultIn(source: string): Promise<SourceFault | undefined> {
  try {
    const { findFault } = await import("../../lib/diagram/source/portable_source.ts");
    return await findFault(source, (await import("./parser.ts")).parse);
  } catch (error) {
    const message = environmentMessage(error, NO_PARSER);
    throw message ? new EnvironmentError(message) : error;
  }
}
