import type { Command } from "commander";
import {
  addGraphOptions,
  answer,
  budgetOption,
  collect,
  examples,
  integer,
  openGraphFile,
  positive,
  type WithRepository,
} from "../shared/command.ts";
import type { ExploreOptions } from "./explore.ts";

interface Flags extends Pick<ExploreOptions, "direction" | "depth" | "limit" | "to" | "tests"> {
  kind?: string[];
  edge?: string[];
  budget?: number;
  graph?: string;
  authority?: string;
}

export function addExplore(program: Command, withRepository: WithRepository): void {
  addGraphOptions(program.command("explore <id...>"))
    .description("walk the graph: what a node uses, and what uses it")
    .option("--to <id>", "the shortest chains to this node, with the line of each step")
    .option("--direction <d>", "dependencies (upstream), dependents (downstream) or both (default)")
    .option("--depth <n>", "how many edges away; 2 by default, -1 for no limit", integer)
    .option("--kind <kind>", "report only nodes of this kind; can be repeated", collect)
    .option("--edge <kind>", "follow only edges of this kind; can be repeated", collect)
    .option("--no-tests", "leave out tests, and count them")
    .option("--limit <n>", "the most nodes, nearest first; with --to, the most chains", positive)
    .addOption(budgetOption())
    .addHelpText(
      "after",
      examples(
        "rpgraph explore check_token --direction dependents",
        "rpgraph explore login_view --to check_token",
        "rpgraph explore Model --direction dependents --edge inherits --depth -1",
      ),
    )
    .action(async (ids: string[], { kind, edge, budget, graph, authority, ...flags }: Flags, command: Command) => {
      const options = { ...flags, kinds: kind, edges: edge };
      const result = graph
        ? (await openGraphFile(graph, authority)).explore(ids, options)
        : await withRepository(command, (repository) => repository.explore(ids, options));
      await answer(command, result, async () => (await import("./text.ts")).exploreText(result, budget));
    });
}
