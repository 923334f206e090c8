import type { Command } from "commander";
import { answer, directoryOf, examples } from "../shared/command.ts";
import type { SetupOptions } from "./setup.ts";

export function addSetup(program: Command): void {
  program
    .command("setup <client>")
    .description("register the MCP server with claude, cursor, vscode, codex or gemini")
    .option("--note", "also add a short note to the agent's instruction file")
    .option("--skill", "also install a skill that says which questions rpgraph answers better than grep")
    .option("--remove", "take out what setup added")
    .option("--dry-run", "show the change and write nothing")
    .addHelpText("after", examples("rpgraph setup claude --note --skill", "rpgraph setup cursor --dry-run"))
    .action(async (client: string, options: SetupOptions, command: Command) => {
      const { setupClient, describeSetup } = await import("./setup.ts");
      const result = await setupClient(client, { ...options, directory: directoryOf(command) });
      await answer(command, result, () => describeSetup(result));
    });
}
