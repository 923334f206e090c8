import { type Command, Option } from "commander";
import { RpgraphError } from "../../graph/errors.ts";
import { answer, budgetOption, examples, integer, readInput, type WithRepository } from "../shared/command.ts";
import { printable } from "../shared/format.ts";

interface Flags {
  depth?: number;
  budget?: number;
  format?: "text" | "markdown";
  check?: string;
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
    .option("--check <file>", "fail if this file is not the Markdown page as it would be written now")
    .addHelpText(
      "after",
      examples(
        "rpgraph map",
        'rpgraph map "DB/migrations" --depth 2',
        "rpgraph map --format markdown > ARCHITECTURE.md",
        "rpgraph map --format markdown --check ARCHITECTURE.md",
      ),
    )
    .action(async (feature: string | undefined, { depth, budget, format, check }: Flags, command: Command) => {
      const isPage = format === "markdown" || check !== undefined;
      if (isPage && (budget !== undefined || format === "text" || command.optsWithGlobals().json)) {
        throw new RpgraphError(
          "usage",
          "The Markdown page goes with neither --json, --budget nor --format text. To shorten it, use --depth.",
        );
      }
      await withRepository(command, async (repository) => {
        if (!isPage) {
          const result = await repository.map({ feature, depth });
          return answer(command, result, async () =>
            (await import("./text.ts")).mapText(result, { feature, depth, budget }),
          );
        }
        const page = await repository.mapPage({ feature, depth });
        if (check === undefined) return answer(command, page, () => page);
        const problem = (await import("./page-check.ts")).staleness(check, await readInput(check), printable(page));
        if (problem) process.exitCode = 1;
        return answer(command, problem, () => problem ?? `${check} is current.`);
      });
    });
}
