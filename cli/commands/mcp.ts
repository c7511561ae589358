import process from "node:process";
import type { Command } from "commander";
import { EXIT } from "../exit.ts";
import type { Act, Session } from "../session.ts";
import { saveArtifacts } from "../write_files.ts";

/** `mcp`. */
export function addMcp(program: Command, act: Act): void {
  program.command("mcp").description("serve the MCP tools over stdio").action(() => act(serve));
}

/** Serves until the client closes the pipe or stops the process. */
async function serve({ host, settings }: Session): Promise<number> {
  // The SDK takes longer to load than most commands take to run.
  const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
  const { createServer } = await import("../../functions/mcp/server.ts");
  const server = serveStdio(() =>
    createServer({
      // The client's window is not this process's terminal, so a width is only ever declared.
      host: { ...host, terminalColumns: settings.terminalColumns, columnsMeasured: false },
      save: (artifacts) => saveArtifacts(settings.artifactDir, artifacts),
    })
  );
  await new Promise((stop) => {
    process.stdin.once("end", stop).once("close", stop);
    process.once("SIGINT", stop).once("SIGTERM", stop);
  });
  await server.close();
  return EXIT.ready;
}
