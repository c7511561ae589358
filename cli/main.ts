#!/usr/bin/env node
import process from "node:process";
import { EXIT } from "./exit.ts";
import { diagnose } from "./output.ts";
import { runProgram } from "./program.ts";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no failure.
  if (error.code === "EPIPE" || process.exitCode === EXIT.environment) return;
  diagnose(`Cannot write to standard output: ${error.message}.`);
  process.exitCode = EXIT.environment;
});
// There is nowhere left to tell of this one, and the result may still get through.
process.stderr.on("error", () => {});

const exitCode = await runProgram(process.argv.slice(2));
process.exitCode ||= exitCode;
