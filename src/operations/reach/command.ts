import type { Command } from "commander";
import {
  addGraphOptions,
  answer,
  budgetOption,
  directoryOf,
  examples,
  openGraphFile,
  type WithRepository,
} from "../shared/command.ts";
import type { ReachOptions } from "./reach.ts";

interface Flags extends ReachOptions {
  budget?: number;
  graph?: string;
  authority?: string;
}

export function addReach(program: Command, withRepository: WithRepository): void {
  addGraphOptions(program.command("reach"))
    .description("find the code that no entry point reaches, and guard that set in CI")
    .option("--why <id>", "print a path from a root to a node, or why there is none")
    .option("--check", "exit 1 if the unreached set differs from the pin")
    .option("--pin", "write the unreached set to .rpgraph/, to be committed")
    .option("--reason <text>", "why the pin moves; it goes into the log")
    .option("--allow-growth", "let the pin gain members")
    .option("--config <file>", "take the [reach] settings from this file")
    .addOption(budgetOption())
    .addHelpText(
      "after",
      examples(
        "rpgraph reach",
        "rpgraph reach --why parse_args",
        'rpgraph reach --pin --reason "first pin"',
        "rpgraph reach --check",
      ),
    )
    .action(async ({ budget, graph, authority, ...options }: Flags, command: Command) => {
      const result = graph
        ? await (await openGraphFile(graph, authority)).reach({ ...options, directory: directoryOf(command) })
        : await withRepository(command, (repository) => repository.reach(options));
      await answer(command, result, async () => (await import("./text.ts")).reachText(result, budget));
      if (result.guard?.ok === false) process.exitCode = 1;
    });
}
