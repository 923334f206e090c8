// Builds the command line from the table of operations, and turns a failure into a message and an exit code.
import { Command, CommanderError } from "commander";
import { isUsageError, messageOf, RpgraphError } from "../graph/errors.ts";
import { examples } from "../operations/shared/command.ts";
import { printJson, warn } from "../operations/shared/terminal.ts";
import { GROUPS, OPERATIONS, type Operation } from "../operations/table.ts";
import { ownVersion } from "../workspace/home.ts";
import { addHub } from "./hub.ts";
import { addMcp } from "./mcp.ts";
import { withRepository } from "./open.ts";
import { addView } from "./view.ts";

/** The commands that start another front end. */
const SERVERS: Operation[] = [
  { group: "Understand", command: addView },
  { group: "Agents and models", command: addMcp },
  { group: "Agents and models", command: addHub },
];

function createProgram(): Command {
  const program = new Command("rpgraph")
    .description("One graph of what a repository's code is for and how it connects.")
    .version(ownVersion())
    .option("-C <dir>", "work on the repository that holds this folder")
    .option("--json", "print one JSON document")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => undefined })
    .exitOverride()
    .addHelpText(
      "after",
      examples(
        "rpgraph map",
        "rpgraph search where are tokens checked for expiry",
        "rpgraph explore check_token --direction dependents",
      ),
    );
  for (const title of GROUPS) {
    program.commandsGroup(`${title}:`);
    for (const { group, command } of [...OPERATIONS, ...SERVERS]) if (group === title) command(program, withRepository);
  }
  return program;
}

/** Runs one command. A command whose check fails sets the exit code itself. */
export async function run(args: string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (thrown) {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
    const error = thrown instanceof CommanderError ? usageError(thrown) : thrown;
    const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
    const message = messageOf(error);
    if (flags.includes("--json"))
      printJson({ error: { code: error instanceof RpgraphError ? error.code : "failed", message } });
    else warn(`rpgraph: ${message}`);
    if (process.env.RPGRAPH_DEBUG && error instanceof Error) warn(error.stack ?? "");
    process.exitCode = isUsageError(error) ? 2 : 1;
  }
}

function usageError({ code, message }: CommanderError): RpgraphError {
  const cause = code === "commander.help" ? "name a command" : message.replace(/^error: /, "").replace("\n", " ");
  return new RpgraphError("usage", `${cause}${/[.)]$/.test(cause) ? "" : "."} Add --help to see the usage.`);
}
