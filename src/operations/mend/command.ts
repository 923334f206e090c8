// The `mend` command.
import type { Command } from "commander";
import { answer, examples, type WithRepository } from "../shared/command.ts";

export function addMend(program: Command, withRepository: WithRepository): void {
  program
    .command("mend")
    .description("settle merge conflicts in .rpgraph/, keeping both sides")
    .addHelpText("after", examples("rpgraph mend && git add .rpgraph"))
    .action((_flags: unknown, command: Command) =>
      withRepository(command, async (repository) => {
        const result = await repository.mend();
        return answer(command, result, async () => (await import("./text.ts")).mendText(result));
      }),
    );
}
