import { shortPlace } from "../../hierarchy/places.ts";
import { estimateTokens } from "../../models/chat.ts";
import { clip } from "../lift/excerpt.ts";
import { nodeLine } from "../shared/format.ts";
import { budget, codeEntities, entityIds, featureEntities, type Tool, tool } from "../shared/tool.ts";
import type { FetchedNode } from "./fetch.ts";
import { fetchText } from "./text.ts";

function agentText(node: FetchedNode, tokens: number): string {
  if (node.handledBy?.length) return [node.id, ...node.handledBy.map((each) => agentText(each, tokens))].join("\n");
  const head = `${nodeLine(node)}\nin ${shortPlace(node.featurePath)}${node.lines ? `, lines ${node.lines.join("-")}` : ""}`;
  const isOutline = node.members.length > 0 && (node.source === "" || estimateTokens(node.source) > tokens);
  return `${head}\n${clip(isOutline ? node.members.map(nodeLine).join("\n") : node.source, tokens)}`;
}

export const tools: Tool[] = [
  tool({
    name: "fetch_node",
    description: "Get numbered source, feature path, callers and callees. A large class or file comes as an outline.",
    input: { code_entities: codeEntities, feature_entities: featureEntities, budget },
    run: async (repository, input) =>
      fetchText(await repository.fetch(entityIds(input.code_entities, input.feature_entities)), input.budget),
    runForAgent: async (repository, input, tokens) => {
      const { results } = await repository.fetch(entityIds(input.code_entities, input.feature_entities));
      return results.map((node) => agentText(node, Math.max(50, tokens / results.length - 50))).join("\n\n");
    },
  }),
];
