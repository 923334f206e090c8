import type { Command } from "commander";
import { answer, budgetOption, examples, positive, type WithRepository } from "../shared/command.ts";

export function addRoutes(program: Command, withRepository: WithRepository): void {
  program
    .command("routes [text...]")
    .description("the HTTP routes, with their handlers and callers; give a piece of a path, or a real URL")
    .option("--limit <n>", "the most routes", positive)
    .addOption(budgetOption())
    .addHelpText(
      "after",
      examples("rpgraph routes", "rpgraph routes users", "rpgraph routes POST http://localhost:8000/books/7/loans"),
    )
    .action(async (words: string[], { limit, budget }: { limit?: number; budget?: number }, command: Command) => {
      const text = words.join(" ");
      const result = await withRepository(command, (repository) => repository.routes(text, { limit }));
      await answer(command, result, async () => (await import("./text.ts")).routesText(result, text, budget));
    });
}
