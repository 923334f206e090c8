import { z } from "zod";
import type { Lines } from "../../graph/types.ts";
import { nodeLine } from "../shared/format.ts";
import { budget, type InputOf, type Tool, texts, tool } from "../shared/tool.ts";
import type { SearchOptions } from "./search.ts";
import { searchText } from "./text.ts";

const AGENT_RESULTS = 15;

const parameters = {
  mode: z.enum(["features", "snippets", "auto"]).optional().describe("snippets: also inside words"),
  feature_terms: texts("Behaviour in plain words, such as 'check token expiry'"),
  search_scopes: texts("Feature paths to search below"),
  search_terms: texts("Names, literal text, paths or IDs"),
  regex: z.boolean().optional(),
  file_path_or_pattern: z.string().optional().describe("A file, folder or glob"),
  line_nums: z.array(z.number()).length(2).optional().describe("First and last line, in that file"),
  tests: z.boolean().optional().describe("false leaves out tests"),
  limit: z.number().optional(),
  budget,
};

function optionsOf(input: InputOf<typeof parameters>): SearchOptions {
  return {
    mode: input.mode,
    terms: input.search_terms,
    regex: input.regex,
    scopes: input.search_scopes,
    path: input.file_path_or_pattern,
    lines: input.line_nums as Lines | undefined,
    tests: input.tests,
    limit: input.limit,
  };
}

export const tools: Tool[] = [
  tool({
    name: "search_node",
    description:
      "feature_terms: the code that does something, with its source and callers. search_terms: as grep, every line that holds a name or text, with definitions and calls marked.",
    input: parameters,
    run: async (repository, input) =>
      searchText(
        await repository.search(input.feature_terms ?? [], { ...optionsOf(input), source: true }),
        input.budget,
      ),
    runForAgent: async (repository, input) => {
      const options = { ...optionsOf(input), limit: AGENT_RESULTS };
      const { results, total } = await repository.search(input.feature_terms ?? [], options);
      return [`${results.length} of ${total} matches`, ...results.map(nodeLine)].join("\n");
    },
  }),
];
