import type { Command } from "commander";
import { answer, examples, type WithRepository } from "../shared/command.ts";

export function addAudit(program: Command, withRepository: WithRepository): void {
  program
    .command("audit")
    .description("the design against the code: forbidden dependencies, cycles and scattered areas")
    .option("--check", "fail on a dependency that may_use forbids, or a pattern or name that matches nothing")
    .addHelpText("after", examples("rpgraph audit", "rpgraph audit --check"))
    .action(({ check }: { check?: boolean }, command: Command) =>
      withRepository(command, async (repository) => {
        const result = await repository.audit();
        if (check && !result.passed) process.exitCode = 1;
        return answer(command, result, async () => (await import("./text.ts")).auditText(result));
      }),
    );
}
