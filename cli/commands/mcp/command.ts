import process from "node:process";
import type { Command } from "commander";
import type { ToolContext } from "../../../functions/mcp/tool.ts";
import { EXIT } from "../../exit.ts";
import { saveArtifacts } from "../../files/write_files.ts";
import { diagnose } from "../../output.ts";
import { type Act, type CommandSession, offScreenHost } from "../../session.ts";

/** `mcp`. */
export function define(command: Command, act: Act): void {
  command.description("serve the MCP tools over stdio").action(() => act(serve));
}

/** Serves until the client closes the pipe and has its answers, or stops the process. */
async function serve(session: CommandSession): Promise<number> {
  // The SDK takes longer to load than most commands take to run.
  const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
  const { createServer } = await import("../../../functions/mcp/server.ts");
  const { AnsweringTransport } = await import("./stdio_transport.ts");
  const context: ToolContext = {
    host: offScreenHost(session),
    save: (artifacts) => saveArtifacts(session.settings.artifactDir, artifacts),
  };
  let exitCode: number = EXIT.ready;
  const onerror = ({ name, code, message }: NodeJS.ErrnoException): void => {
    if (name === "ZodError") diagnose("skipped a line that is not a JSON-RPC message.");
    else if (message.startsWith("ReadBuffer exceeded")) {
      diagnose("stopped at a message of more than 10 MiB. Send the text in pieces.");
      exitCode = EXIT.badInput;
    } else if (code !== "EPIPE") diagnose(message);
  };
  const transport = new AnsweringTransport();
  const server = serveStdio(() => createServer(context), { transport, onerror });
  const stop = (): Promise<void> => transport.closeNow();
  process.once("SIGINT", stop).once("SIGTERM", stop);
  await transport.closed;
  await server.close();
  return exitCode;
}
