import { z } from "zod";
import { featureId, featurePathOf } from "../graph/ids.ts";
import { EDGE_KINDS, type Lines, NODE_KINDS } from "../graph/types.ts";
import { exploreText } from "../operations/explore/text.ts";
import { fetchText } from "../operations/fetch/text.ts";
import { impactText } from "../operations/impact/text.ts";
import { locateText } from "../operations/locate/text.ts";
import { mapText } from "../operations/map/text.ts";
import { searchText } from "../operations/search/text.ts";
import { budget, type Tool, tool } from "./tool.ts";

const texts = (description: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).optional().describe(description);
const codeEntities = texts("IDs such as src/a.py:Class.method, file paths, or unique names");
const featureEntities = texts("Feature paths such as Area/category");

function ids(code: string[] = [], features: string[] = []): string[] {
  return [...code, ...features.map((feature) => featureId(featurePathOf(feature)))];
}

export const QUERY_TOOLS: Tool[] = [
  tool({
    name: "search_node",
    description:
      "Find code by what it does (feature_terms) or by literal text, path or ID (search_terms). Use it before grep.",
    input: {
      mode: z
        .enum(["features", "snippets", "auto"])
        .optional()
        .describe("auto: features, then snippets if those are weak"),
      feature_terms: texts("Behaviour in plain words, such as 'check token expiry'"),
      search_scopes: texts("Feature paths to search below"),
      search_terms: texts("Literal text, paths or IDs"),
      file_path_or_pattern: z.string().optional().describe("A file, folder or glob"),
      line_nums: z.array(z.number()).length(2).optional().describe("First and last line, in that file"),
      limit: z.number().optional(),
      budget,
    },
    run: async (repository, input) => {
      const result = await repository.search(input.feature_terms ?? [], {
        mode: input.mode,
        terms: input.search_terms,
        scopes: input.search_scopes,
        path: input.file_path_or_pattern,
        lines: input.line_nums as Lines | undefined,
        limit: input.limit,
      });
      return searchText(result, input.budget);
    },
  }),
  tool({
    name: "fetch_node",
    description: "Get numbered source, feature path, callers and callees. A large class or file comes as an outline.",
    input: { code_entities: codeEntities, feature_entities: featureEntities, budget },
    run: async (repository, input) =>
      fetchText(await repository.fetch(ids(input.code_entities, input.feature_entities)), input.budget),
  }),
  tool({
    name: "explore_rpg",
    description:
      "Walk calls, imports and inheritance from nodes. Edges are proved; unresolved uses of the name are listed apart as possible.",
    input: {
      start_code_entities: codeEntities,
      start_feature_entities: featureEntities,
      direction: z
        .enum(["dependencies", "dependents", "both", "upstream", "downstream"])
        .optional()
        .describe("dependencies (upstream): what it uses. dependents (downstream): what uses it. Default both"),
      traversal_depth: z.number().optional().describe("Default 2; -1 for no limit"),
      entity_type_filter: z.array(z.enum(NODE_KINDS)).optional(),
      dependency_type_filter: z.array(z.enum(EDGE_KINDS)).optional(),
      budget,
    },
    run: async (repository, input) => {
      const result = await repository.explore(ids(input.start_code_entities, input.start_feature_entities), {
        direction: input.direction,
        depth: input.traversal_depth,
        kinds: input.entity_type_filter,
        edges: input.dependency_type_filter,
      });
      return exploreText(result, input.budget);
    },
  }),
  tool({
    name: "locate",
    description:
      "Rank the files and functions that must change for a bug report, traceback or request. Pass the whole text.",
    input: { text: z.string(), limit: z.number().optional(), budget },
    run: async (repository, { text, limit, budget }) => locateText(await repository.locate(text, { limit }), budget),
  }),
  tool({
    name: "impact",
    description: "After edits: the definitions that changed, what depends on them, and the tests to run.",
    input: { revision: z.string().optional().describe("REV, A..B or A...B; by default, uncommitted work"), budget },
    run: async (repository, { revision, budget }) => impactText(await repository.impact({ revision }), { budget }),
  }),
  tool({
    name: "map",
    description:
      "Show what the code is for: areas, categories and subcategories with their folders. Start here in a new repository.",
    input: { feature: z.string().optional().describe("A feature path to open"), depth: z.number().optional(), budget },
    run: async (repository, input) => mapText(await repository.map(input), input),
  }),
];
