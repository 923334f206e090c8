import { existsSync, realpathSync } from "node:fs";
import { type Command, Option } from "commander";
import { RpgraphError } from "../../graph/errors.ts";
import { pathWithin } from "../../workspace/paths.ts";
import type { Operations } from "../operations.ts";
import { answer, budgetOption, collect, examples, integer, positive, type WithRepository } from "../shared/command.ts";
import { addModelOptions, parseAmount } from "../shared/model-options.ts";
import { showProgress, warn } from "../shared/terminal.ts";
import type { BlueprintOptions } from "./blueprint.ts";
import type { RebuildOptions } from "./rebuild.ts";

type PlanFlags = BlueprintOptions & { output?: string; budget?: number };
type RebuildFlags = BlueprintOptions & RebuildOptions & { output: string; from?: string };

function addScopeOptions(command: Command): Command {
  return command
    .option("--scope <path|feature>", "only this file, folder, glob or feature; can be repeated", collect)
    .option("--keep <pattern>", "copy these files as they are, such as tests and data", collect)
    .option("--keep-rest", "copy every file outside the scope as it is")
    .option("--batch-tokens <tokens>", "the most source in a batch (default: 4000)", parseAmount);
}

/** An earlier run's output inside the repository is no part of what is planned. */
function scopeOf({ root }: Operations, scopes: string[], flags: PlanFlags): BlueprintOptions {
  const { scope = [], keep, keepRest, batchTokens, output } = flags;
  const own = output && existsSync(output) ? pathWithin(root, realpathSync.native(output)) : undefined;
  return { scope: [...scopes, ...scope], keep, keepRest, batchTokens, exclude: own ? [own] : [] };
}

async function runPlan(
  withRepository: WithRepository,
  scopes: string[],
  flags: PlanFlags,
  command: Command,
): Promise<void> {
  const { planText, blueprintText } = await import("./text.ts");
  await withRepository(command, async (repository) => {
    const options = scopeOf(repository, scopes, flags);
    const plan = await repository.plan(options);
    if (flags.output === undefined) return answer(command, plan, () => planText(plan, flags.budget));
    const { saveBlueprint } = await import("./save.ts");
    const blueprint = saveBlueprint(await repository.blueprint(options), flags.output);
    return answer(command, { ...plan, blueprint }, () => blueprintText(plan, blueprint));
  });
}

async function runRebuild(
  withRepository: WithRepository,
  scopes: string[],
  flags: RebuildFlags,
  command: Command,
): Promise<void> {
  if (flags.from !== undefined && scopes.length > 0) {
    throw new RpgraphError("usage", "A blueprint has its scope already. Give the scope to `rpgraph plan -o FILE`.");
  }
  const source =
    flags.from ??
    (await withRepository(command, (repository) => repository.blueprint(scopeOf(repository, scopes, flags))));
  const { rebuild } = await import("./rebuild.ts");
  const result = await rebuild(source, flags.output, { ...flags, onProgress: showProgress, onWarning: warn });
  if (result.failed.length > 0 || result.missing.length > 0 || result.tests?.passed === false) process.exitCode = 1;
  await answer(command, result, async () => (await import("./text.ts")).rebuildText(result));
}

export function addRebuild(program: Command, withRepository: WithRepository): void {
  addScopeOptions(program.command("plan [scope...]"))
    .description("the order in which to rebuild the repository")
    .option("-o, --output <file>", "write the blueprint: all but the function bodies")
    .addOption(budgetOption())
    .addHelpText(
      "after",
      examples("rpgraph plan", "rpgraph plan src/auth --json", "rpgraph plan --keep tests -o blueprint.json"),
    )
    .action(runPlan.bind(null, withRepository));
  addModelOptions(addScopeOptions(program.command("rebuild [scope...]")))
    .description("write the repository again from its graph: the skeleton, and with a model or agent the bodies")
    .requiredOption("-o, --output <dir>", "a new or empty folder, or an earlier run's to go on with")
    .addOption(
      new Option("--from <file>", "a blueprint from `plan -o`, in place of the repository").conflicts([
        "scope",
        "keep",
        "keepRest",
        "batchTokens",
      ]),
    )
    .option("--skeleton", "write no bodies, even if a model is set up")
    .option("--agent-command <command>", "your coding agent, which reads each prompt on standard input")
    .option("--test <command>", "run this in the folder after each batch, and repair from its errors")
    .option("--test-timeout <seconds>", "how long one test run may take (default: 600)", positive)
    .option("--repairs <n>", "how often a batch may be asked for again (default: 2)", integer)
    .addHelpText(
      "after",
      examples(
        "rpgraph rebuild -o ../skeleton",
        "rpgraph rebuild src/auth --keep-rest -o ../new --model NAME --test pytest",
        "rpgraph rebuild --from blueprint.json -o new --agent-command 'claude -p'",
      ),
    )
    .action(runRebuild.bind(null, withRepository));
}
