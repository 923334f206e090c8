import type { Command } from "commander";
import { answer, examples, type WithRepository } from "../shared/command.ts";
import type { IndexOptions } from "./status.ts";
import { indexText, statusText } from "./text.ts";

export function addIndex(program: Command, withRepository: WithRepository): void {
  program
    .command("index")
    .description("build or update the graph; every query does so too")
    .option("--reorganize", "build the hierarchy anew")
    .option("--save-map", "write the hierarchy to a file that can be committed")
    .option("--embeddings [model]", "rank with an embedding model too: a name on huggingface.co, or a folder")
    .option("--no-embeddings", "turn embeddings off again")
    .option("--import <file>", "start from an exported index, and update it")
    .option("--export <file>", "afterwards, write the index to a file for another checkout or machine")
    .addHelpText(
      "after",
      examples(
        "rpgraph index",
        "rpgraph index --import ../index.gz --export ../index.gz",
        "rpgraph index --reorganize --save-map",
      ),
    )
    .action(async (options: IndexOptions, command: Command) => {
      const result = await withRepository(command, (repository) => repository.index(options));
      await answer(command, result, () => indexText(result));
    });
}

export function addStatus(program: Command, withRepository: WithRepository): void {
  program
    .command("status")
    .description("counts, languages, the share of calls resolved, and skipped files")
    .addHelpText("after", examples("rpgraph status", "rpgraph status --json"))
    .action(async (_: unknown, command: Command) => {
      const result = await withRepository(command, (repository) => repository.status());
      await answer(command, result, () => statusText(result));
    });
}
