import { type Command, Option } from "commander";
import { answer, budgetOption, examples, integer, type WithRepository } from "../shared/command.ts";

interface Flags {
  depth?: number;
  budget?: number;
  format?: string;
}

export function addImpact(program: Command, withRepository: WithRepository): void {
  program
    .command("impact [revision]")
    .description("what a change touches, and the tests to run; by default, uncommitted work")
    .option("--depth <n>", "how many edges to follow from a change; by default, all", integer)
    .addOption(
      new Option(
        "--format <format>",
        "markdown suits a pull request; commands prints the lines that run the tests",
      ).choices(["text", "markdown", "commands"]),
    )
    .addOption(budgetOption())
    .addHelpText(
      "after",
      examples(
        "rpgraph impact",
        "rpgraph impact HEAD~3",
        "rpgraph impact main...HEAD --format markdown",
        "rpgraph impact --format commands > tests.sh && sh -e tests.sh",
      ),
    )
    .action(async (revision: string | undefined, { depth, budget, format }: Flags, command: Command) => {
      const result = await withRepository(command, (repository) => repository.impact({ revision, depth }));
      await answer(command, result, async () => {
        const { commandsText, impactText } = await import("./text.ts");
        return format === "commands"
          ? commandsText(result)
          : impactText(result, { budget, markdown: format === "markdown" });
      });
    });
}
