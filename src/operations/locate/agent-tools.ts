import * as z from "zod/mini";
import { RpgraphError } from "../../graph/errors.ts";
import { featureId, featurePathOf } from "../../graph/ids.ts";
import { EDGE_KINDS, type GraphNode, NODE_KINDS } from "../../graph/types.ts";
import type { Context } from "../../indexer/context.ts";
import { estimateTokens, type Tool } from "../../models/chat.ts";
import { explore } from "../explore/explore.ts";
import { type FetchedNode, fetchNodes } from "../fetch/fetch.ts";
import { clip } from "../lift/excerpt.ts";
import { search } from "../search/search.ts";

const RESULTS = 15;
const NEIGHBOURS = 40;

interface AgentTool extends Tool {
  /** `budget` is the number of tokens that the result may take. */
  run(context: Context, input: unknown, budget: number): Promise<string>;
}

function tool<Shape extends z.core.$ZodShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (context: Context, input: z.infer<z.ZodMiniObject<Shape>>, budget: number) => Promise<string>,
): AgentTool {
  const schema = z.object(shape);
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, { io: "input" });
  const checked: AgentTool["run"] = async (context, input, budget) => {
    // Models write null for a parameter that they leave out.
    const given = input && Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
    const parsed = z.safeParse(schema, given);
    if (parsed.success) return clip(await run(context, parsed.data, budget), budget) || "Nothing found.";
    const names = parsed.error.issues.map((issue) => issue.path[0] ?? "the JSON object");
    throw new RpgraphError("usage", `Wrong arguments for ${name}: check ${names.join(", ")} against its schema.`);
  };
  return { name, description, parameters, run: checked };
}

export function nodeLine({ id, features }: GraphNode): string {
  return `${id} - ${features.slice(0, 3).join("; ")}`;
}

function fetchedText(node: FetchedNode, budget: number): string {
  const head = `${nodeLine(node)}\nin ${node.featurePath}${node.lines ? `, lines ${node.lines.join("-")}` : ""}`;
  const isOutline = node.members.length > 0 && (node.source === "" || estimateTokens(node.source) > budget);
  return `${head}\n${clip(isOutline ? node.members.map(nodeLine).join("\n") : node.source, budget)}`;
}

function ids(code: string[] = [], features: string[] = []): string[] {
  return [...code, ...features.map((feature) => featureId(featurePathOf(feature)))];
}

const texts = z.optional(z.array(z.string()));

/** The three tools of the paper, with results that are short and show whole IDs. */
export const AGENT_TOOLS: AgentTool[] = [
  tool(
    "search_node",
    "Find code by behaviour in plain words (feature_terms), or by literal text, path or name (search_terms).",
    {
      mode: z.optional(z.enum(["auto", "features", "snippets"])),
      feature_terms: texts,
      search_scopes: texts,
      search_terms: texts,
      file_path_or_pattern: z.optional(z.string()),
      line_nums: z.optional(z.array(z.number()).check(z.length(2))),
    },
    async (context, { mode, feature_terms = [], search_terms, search_scopes, file_path_or_pattern, line_nums }) => {
      const { results, total } = await search(context, feature_terms, {
        mode,
        terms: search_terms,
        scopes: search_scopes,
        path: file_path_or_pattern,
        lines: line_nums as [number, number] | undefined,
        limit: RESULTS,
      });
      return [`${results.length} of ${total} matches`, ...results.map(nodeLine)].join("\n");
    },
  ),
  tool(
    "fetch_node",
    "Read the source of IDs (code_entities), or list what feature paths hold. A large file or class comes as an outline.",
    { code_entities: texts, feature_entities: texts },
    async (context, input, budget) => {
      const { results } = await fetchNodes(context, ids(input.code_entities, input.feature_entities));
      return results.map((node) => fetchedText(node, Math.max(50, budget / results.length - 50))).join("\n\n");
    },
  ),
  tool(
    "explore_rpg",
    "Follow calls, imports and inheritance from IDs: to what they use (dependencies), or to what uses them (dependents).",
    {
      start_code_entities: texts,
      start_feature_entities: texts,
      direction: z.optional(z.enum(["dependencies", "dependents", "both", "upstream", "downstream"])),
      traversal_depth: z.optional(z.number()),
      entity_type_filter: z.optional(z.array(z.enum(NODE_KINDS))),
      dependency_type_filter: z.optional(z.array(z.enum(EDGE_KINDS))),
    },
    async (context, input) => {
      const { nodes, edges, total } = await explore(
        context,
        ids(input.start_code_entities, input.start_feature_entities),
        {
          direction: input.direction,
          depth: input.traversal_depth ?? 1,
          kinds: input.entity_type_filter,
          edges: input.dependency_type_filter,
          limit: NEIGHBOURS,
        },
      );
      const joined = new Set(edges.flatMap(({ from, to }) => [from, to]));
      const loose = nodes.filter(({ id }) => !joined.has(id)).map(nodeLine);
      const lines = edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`);
      return [`${nodes.length} of ${total} nodes`, ...lines, ...loose].join("\n");
    },
  ),
];
