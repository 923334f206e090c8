import { type Command, InvalidArgumentError, Option } from "commander";
import type { Lines } from "../../graph/types.ts";
import { answer, budgetOption, collect, examples, positive, type WithRepository } from "../shared/command.ts";
import type { SearchOptions } from "./search.ts";

type Flags = Omit<SearchOptions, "scopes"> & { scope?: string[]; budget?: number };

function lineRange(text: string): Lines {
  const [, first, last = first] = /^(\d+)(?:[:-](\d+))?$/.exec(text) ?? [];
  if (!first) throw new InvalidArgumentError("Give two line numbers, such as 10:40.");
  return [Number(first), Number(last)];
}

export function addSearch(program: Command, withRepository: WithRepository): void {
  program
    .command("search [text...]")
    .description("find code by what it does, or every line that holds a name or a text")
    .addOption(
      new Option("--mode <mode>", "by default, the text decides between features and snippets").choices([
        "auto",
        "features",
        "snippets",
      ]),
    )
    .option("-e, --regex", "the text is a regular expression, matched line by line")
    .option("--source", "give the code and the callers of the best results")
    .option("--scope <feature>", "search below this feature path; can be repeated", collect)
    .option("--path <glob>", "search only these files or folders")
    .option("--lines <a:b>", "with --path, only these lines", lineRange)
    .option("--no-tests", "leave out tests")
    .option("--limit <n>", "the most results", positive)
    .addOption(budgetOption())
    .addHelpText(
      "after",
      examples(
        "rpgraph search where are password reset tokens checked for expiry",
        "rpgraph search --source PASSWORD_RESET_TIMEOUT",
        'rpgraph search --mode snippets "must be a list"',
        'rpgraph search --regex "def (get|set)_password"',
        "rpgraph search --path src/auth/tokens.py --lines 40:80",
      ),
    )
    .action(async (words: string[], { scope, budget, ...options }: Flags, command: Command) => {
      const result = await withRepository(command, (repository) =>
        repository.search(words.join(" "), { ...options, scopes: scope }),
      );
      await answer(command, result, async () => (await import("./text.ts")).searchText(result, budget));
    });
}
