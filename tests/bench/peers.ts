/** Fetched when a benchmark first needs them, so that no install or test run pays for them. */
export const PEERS = {
  "@langchain/textsplitters": "1.0.2",
  "@mermaid-js/mermaid-cli": "12.2.0",
  "split2": "4.2.0",
  "wrap-ansi": "11.0.0",
};

export function peer<Module>(name: keyof typeof PEERS): Promise<Module> {
  return import(`npm:${name}@${PEERS[name]}`);
}
