import type { Command } from "commander";
import type { Progress } from "../indexer/context.ts";
import { directoryOf } from "../operations/shared/command.ts";
import { showProgress, warn } from "../operations/shared/terminal.ts";
import { openRepository, type Repository } from "../repository.ts";
import { tuneForLargeUpdate } from "./tune.ts";

/** Opens the repository for one command, with progress and warnings on the terminal. */
export async function withRepository<T>(command: Command, work: (repository: Repository) => Promise<T>): Promise<T> {
  const onProgress = (progress: Progress): void => {
    tuneForLargeUpdate(progress);
    showProgress(progress);
  };
  const repository = await openRepository(directoryOf(command), { onProgress, onWarning: warn });
  try {
    return await work(repository);
  } finally {
    await repository.close();
  }
}
