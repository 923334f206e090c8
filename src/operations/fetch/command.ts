import type { Command } from "commander";
import { answer, budgetOption, examples, type WithRepository } from "../shared/command.ts";

export function addFetch(program: Command, withRepository: WithRepository): void {
  program
    .command("fetch <id...>")
    .description("a node's source, feature path, callers and callees")
    .addOption(budgetOption())
    .addHelpText(
      "after",
      examples(
        "rpgraph fetch src/auth/tokens.py:Tokens.check",
        "rpgraph fetch check_token",
        "rpgraph fetch tokens.py:57",
      ),
    )
    .action(async (ids: string[], { budget }: { budget?: number }, command: Command) => {
      const result = await withRepository(command, (repository) => repository.fetch(ids));
      await answer(command, result, async () => (await import("./text.ts")).fetchText(result, budget));
    });
}
