import { type Command, Option } from "commander";
import { RpgraphError } from "../../graph/errors.ts";
import { addGraphOptions, examples, openGraphFile, type WithRepository } from "../shared/command.ts";
import { printLines } from "../shared/terminal.ts";
import type { ExportOptions } from "./export.ts";

const FORMATS = {
  jsonl: async () => (await import("./export.ts")).jsonLines,
  dot: async () => (await import("./formats.ts")).dotLines,
  graphml: async () => (await import("./formats.ts")).graphmlLines,
};

type Flags = ExportOptions & { graph?: string; format: keyof typeof FORMATS };

export function addExport(program: Command, withRepository: WithRepository): void {
  addGraphOptions(program.command("export"))
    .description("print the whole graph as JSON Lines, DOT or GraphML")
    .addOption(new Option("--format <name>", "the format").choices(Object.keys(FORMATS)).default("jsonl"))
    .addOption(new Option("--ids <style>", "how to spell IDs").choices(["native", "compact", "uri"]))
    .addHelpText("after", examples("rpgraph export > graph.jsonl", "rpgraph export --format graphml > graph.graphml"))
    .action(async (flags: Flags, command: Command) => {
      if (flags.format !== "jsonl" && command.optsWithGlobals().json) {
        throw new RpgraphError("usage", `--format ${flags.format} is not JSON. Leave out --json or --format.`);
      }
      const graph = flags.graph
        ? (await openGraphFile(flags.graph, flags.authority)).export(flags)
        : await withRepository(command, (repository) => repository.export(flags));
      await printLines((await FORMATS[flags.format]())(graph));
    });
}
