import type { Command } from "commander";
import { answer, examples, type WithRepository } from "../shared/command.ts";

export function addObserve(program: Command, withRepository: WithRepository): void {
  program
    .command("observe <file...>")
    .description("read per-test coverage, so that impact lists fewer tests")
    .addHelpText(
      "after",
      examples("pytest --cov --cov-context=test && rpgraph observe .coverage", "rpgraph observe coverage/*.lcov"),
    )
    .action(async (files: string[], _flags: unknown, command: Command) => {
      const result = await withRepository(command, (repository) => repository.observe(files));
      await answer(command, result, async () => (await import("./text.ts")).observeText(result));
    });
}
