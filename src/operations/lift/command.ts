import { type Command, Option } from "commander";
import { RpgraphError } from "../../graph/errors.ts";
import type { Operations } from "../operations.ts";
import { answer, collect, examples, readInput, type WithRepository } from "../shared/command.ts";
import { addModelOptions, modelOptionsOf, parseAmount } from "../shared/model-options.ts";
import type { LiftNextOptions, LiftOptions } from "./lift.ts";

type Flags = LiftOptions & LiftNextOptions & { next?: boolean; submit?: string };

async function runLift(command: Command, repository: Operations, flags: Flags): Promise<void> {
  const { scope, all, shard, budget, dryRun, prune, quick } = flags;
  const text = await import("./text.ts");
  if (flags.submit !== undefined) {
    const input = await readInput(flags.submit);
    const result = await repository.liftSubmit(
      quick ? `${(await import("./quick/key.ts")).QUICK_KEY}\n${input}` : input,
    );
    if (result.refused.length > 0) process.exitCode = 1;
    return answer(command, result, () => text.liftSubmitText(result));
  }
  if (flags.next) {
    const batch = await repository.liftNext({ scope, all, shard, budget, quick });
    return answer(command, batch, () => text.liftBatchText(batch));
  }
  if (shard !== undefined || budget !== undefined) {
    throw new RpgraphError("usage", "--shard and --budget go with --next. Add it, or leave them out.");
  }
  const result = await repository.lift({ scope, all, dryRun, prune, quick, ...modelOptionsOf(flags) });
  if (result.failed.length > 0) process.exitCode = 1;
  return answer(command, result, () => text.liftText(result));
}

export function addLift(program: Command, withRepository: WithRepository): void {
  addModelOptions(program.command("lift [scope...]"))
    .description("have a language model write features and the hierarchy; this sends it source code")
    .option("--quick", "only name the areas, from a digest and no source, and write .rpgraph/areas.toml")
    .option("--scope <path|feature>", "only this file, folder, glob or feature; can be repeated", collect)
    .option("--all", "tests, examples and vendored code too")
    .option("--dry-run", "count units and tokens, and send nothing")
    .option("--prune", "drop stored answers for code that is gone, and send nothing")
    .optionsGroup("With your own agent, and no key:")
    .addOption(new Option("--next", "print the next batch to answer").conflicts(["submit", "dryRun", "prune"]))
    .option("--shard <i/n>", "this agent's share, when n agents work at once")
    .option("--budget <tokens>", "the size of the batch (default: 6500)", parseAmount)
    .addOption(new Option("--submit <file|->", "check and save the answers").conflicts(["dryRun", "prune"]))
    .addHelpText(
      "after",
      examples(
        "rpgraph lift --quick --next",
        "rpgraph lift --dry-run",
        "rpgraph lift src/auth --provider ollama --model NAME",
        "rpgraph lift --next",
        "rpgraph lift --submit answers.txt",
      ),
    )
    .action((scopes: string[], flags: Flags, command: Command) =>
      withRepository(command, (repository) =>
        runLift(command, repository, { ...flags, scope: [...scopes, ...(flags.scope ?? [])] }),
      ),
    );
}
