import type { Command } from "commander";
import { answer, directoryOf, examples } from "../shared/command.ts";

export function addId(program: Command): void {
  program
    .command("id <text>")
    .description("convert between the compact and URI spellings of an ID")
    .option("--authority <host/owner/repo>", "by default, the settings' or the origin remote's")
    .addHelpText("after", examples("rpgraph id 'src/a.ts->FUNCTION->run' --authority github.com/acme/site"))
    .action(async (text: string, { authority }: { authority?: string }, command: Command) => {
      const result = await (await import("./id.ts")).convertId(text, {
        authority,
        directory: directoryOf(command),
      });
      const rows = Object.entries(result).filter(([, value]) => value !== null);
      await answer(command, result, () => rows.map(([name, value]) => `${name.padEnd(8)} ${value}`).join("\n"));
    });
}
