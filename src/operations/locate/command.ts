import type { Command } from "commander";
import type { ModelOptions } from "../../models/options.ts";
import { answer, budgetOption, examples, positive, readInput, type WithRepository } from "../shared/command.ts";
import { counted } from "../shared/format.ts";
import { addModelOptions, modelOptionsOf } from "../shared/model-options.ts";
import { warn } from "../shared/terminal.ts";
import type { LocateResult } from "./locate.ts";

type Flags = ModelOptions & { limit?: number; budget?: number; agent?: boolean; source?: boolean };

export function addLocate(program: Command, withRepository: WithRepository): void {
  addModelOptions(program.command("locate [file|-]"))
    .description("from an issue's text to the files and functions that must change")
    .option("--limit <n>", "the most files, and the most functions", positive)
    .option("--source", "give the code and the callers of the best functions")
    .option("--agent", "let a language model check the ranking; this sends it the text and some code")
    .addOption(budgetOption())
    .addHelpText(
      "after",
      examples(
        "rpgraph locate issue.md",
        "pytest 2>&1 | rpgraph locate",
        'echo "the legend is drawn twice" | rpgraph locate',
      ),
    )
    .action(async (file: string | undefined, flags: Flags, command: Command) => {
      const text = await readInput(file ?? "-");
      const { limit, budget, source } = flags;
      const result = await withRepository(command, async (repository): Promise<LocateResult> => {
        if (!flags.agent) return repository.locate(text, { limit, source });
        const found = await repository.locateWithAgent(text, { ...modelOptionsOf(flags), limit, source });
        warn(`The agent took ${counted(found.steps, "step")} and ${counted(found.tokens, "token")}.`);
        return found;
      });
      await answer(command, result, async () => (await import("./text.ts")).locateText(result, budget));
    });
}
