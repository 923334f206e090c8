import { z } from "zod";
import { EDGE_KINDS, NODE_KINDS } from "../../graph/types.ts";
import type { Operations } from "../operations.ts";
import { nodeLine } from "../shared/format.ts";
import { budget, codeEntities, entityIds, featureEntities, type InputOf, type Tool, tool } from "../shared/tool.ts";
import type { ExploreResult } from "./explore.ts";
import { exploreText } from "./text.ts";

const AGENT_NODES = 40;

const parameters = {
  start_code_entities: codeEntities,
  start_feature_entities: featureEntities,
  target: z.string().optional().describe("A node, file or folder: gives the shortest call chains to it, line by line"),
  direction: z
    .enum(["dependencies", "dependents", "both", "upstream", "downstream"])
    .optional()
    .describe("dependencies (upstream): what it uses. dependents (downstream): what uses it. Default both"),
  traversal_depth: z.number().optional().describe("Default 2; -1 for no limit"),
  entity_type_filter: z.array(z.enum(NODE_KINDS)).optional(),
  dependency_type_filter: z.array(z.enum(EDGE_KINDS)).optional(),
  tests: z.boolean().optional().describe("false leaves out tests"),
  budget,
};

function explore(repository: Operations, input: InputOf<typeof parameters>, limit?: number): Promise<ExploreResult> {
  return repository.explore(entityIds(input.start_code_entities, input.start_feature_entities), {
    direction: input.direction,
    depth: input.traversal_depth,
    kinds: input.entity_type_filter,
    edges: input.dependency_type_filter,
    to: input.target || undefined,
    tests: input.tests,
    limit,
  });
}

export const tools: Tool[] = [
  tool({
    name: "explore_rpg",
    description:
      "Walk calls, imports and inheritance from nodes. Callees come in source order, with the branch that each is in. Edges are proved; unresolved uses of the name are listed apart as possible.",
    input: parameters,
    run: async (repository, input) => exploreText(await explore(repository, input), input.budget),
    runForAgent: async (repository, input, tokens) => {
      if (input.target) return exploreText(await explore(repository, input), tokens);
      const { nodes, edges, total } = await explore(repository, { traversal_depth: 1, ...input }, AGENT_NODES);
      const joined = new Set(edges.flatMap(({ from, to }) => [from, to]));
      const loose = nodes.filter(({ id }) => !joined.has(id)).map(nodeLine);
      const lines = edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`);
      return [`${nodes.length} of ${total} nodes`, ...lines, ...loose].join("\n");
    },
  }),
];
