import { type Command, Option } from "commander";
import { RpgraphError } from "../../graph/errors.ts";
import { answer, budgetOption, examples, integer, type WithRepository } from "../shared/command.ts";

interface Flags {
  depth?: number;
  budget?: number;
  format?: "text" | "markdown";
}

export function addMap(program: Command, withRepository: WithRepository): void {
  program
    .command("map [feature]")
    .description("what the code is for: areas, categories and subcategories, with their folders")
    .option("--depth <n>", "how many levels to show; files are the fourth", integer)
    .addOption(budgetOption())
    .addOption(
      new Option("--format <name>", "markdown is an architecture page with a diagram").choices(["text", "markdown"]),
    )
    .addHelpText(
      "after",
      examples(
        "rpgraph map",
        'rpgraph map "Database/migrations" --depth 2',
        "rpgraph map --format markdown > ARCHITECTURE.md",
      ),
    )
    .action(async (feature: string | undefined, { depth, budget, format }: Flags, command: Command) => {
      if (format === "markdown" && (budget !== undefined || command.optsWithGlobals().json)) {
        throw new RpgraphError(
          "usage",
          "--format markdown goes with neither --json nor --budget. To shorten it, use --depth.",
        );
      }
      await withRepository(command, async (repository) => {
        const result = await repository.map({ feature, depth });
        await answer(command, result, async () =>
          format === "markdown"
            ? (await import("./markdown.ts")).mapMarkdown(result, await repository.export(), {
                feature,
                depth,
              })
            : (await import("./text.ts")).mapText(result, { feature, depth, budget }),
        );
      });
    });
}
