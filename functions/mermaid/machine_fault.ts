/** A failure of the machine, in words that are fit for the caller. */
export class MachineFault extends Error {
  override readonly name = "MachineFault";
}

const NOT_INSTALLED = "Diagrams need the optional packages of show-me-edge (mermaid, " +
  "puppeteer-core, @sparticuz/chromium and fonts), and some are missing. Install it again with " +
  "npm's --include=optional, or set SHOW_ME_MERMAID_URL to use a hosted function.";

/** What to tell the caller, if this error is the machine's doing. */
export function machineFaultIn(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  if ("code" in error && /MODULE_NOT_FOUND$/.test(String(error.code))) return NOT_INSTALLED;
  return machineFaultIn(error.cause) ?? (error instanceof MachineFault ? error.message : undefined);
}
