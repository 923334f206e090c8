import { run } from "./program.ts";

// A reader that has seen enough, such as `head`, is no failure. Nor does it undo one, such as that of a check.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.stderr.write(`rpgraph: cannot write the output: ${error.message}\n`);
  process.exit(error.code === "EPIPE" ? process.exitCode : 1);
});

// The bundler puts shared code in this file and exports it last, so the command must not start until the file has loaded.
queueMicrotask(() => void run(process.argv.slice(2)));
