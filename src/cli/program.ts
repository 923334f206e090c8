import { Command, CommanderError } from "commander";
import { isUsageError, messageOf, RpgraphError } from "../graph/errors.ts";
import { ownVersion } from "../workspace/home.ts";
import { addExplore } from "./commands/explore.ts";
import { addExport } from "./commands/export.ts";
import { addFetch } from "./commands/fetch.ts";
import { addId } from "./commands/id.ts";
import { addImpact } from "./commands/impact.ts";
import { addIndex, addStatus } from "./commands/index.ts";
import { addLift } from "./commands/lift.ts";
import { addLocate } from "./commands/locate.ts";
import { addMap } from "./commands/map.ts";
import { addPack } from "./commands/pack.ts";
import { addReach } from "./commands/reach.ts";
import { addRebuild } from "./commands/rebuild.ts";
import { addSearch } from "./commands/search.ts";
import { addMcp, addSetup } from "./commands/setup.ts";
import { addView } from "./commands/view.ts";
import { examples } from "./shared.ts";
import { printJson, warn } from "./terminal.ts";

const GROUPS: Record<string, ((program: Command) => void)[]> = {
  "Understand:": [addMap, addSearch, addFetch, addExplore, addLocate, addView],
  "Change:": [addImpact, addReach, addRebuild],
  "Agents and models:": [addMcp, addSetup, addLift],
  "The graph:": [addIndex, addStatus, addExport, addId, addPack],
};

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
  for (const [title, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(title);
    for (const add of commands) add(program);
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
