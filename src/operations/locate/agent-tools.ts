// Turns the declared tools into those that the localization agent's model can call.
import { z } from "zod";
import { RpgraphError } from "../../graph/errors.ts";
import { clip } from "../lift/excerpt.ts";
import type { Operations } from "../operations.ts";
import type { Tool } from "../shared/tool.ts";
import type { AgentTool } from "./agent.ts";

export function agentTools(tools: Tool[], repository: Operations): AgentTool[] {
  return tools.flatMap(({ name, description, input, runForAgent }) => {
    if (!runForAgent) return [];
    // The agent shares out its own window, so the model sets no sizes.
    const schema = z.object(
      Object.fromEntries(Object.entries(input.shape).filter(([key]) => !/^(budget|limit)$/.test(key))),
    );
    const { $schema: _, ...parameters } = z.toJSONSchema(schema, { io: "input" });
    const run: AgentTool["run"] = async (given, budget) => {
      // Models write null for a parameter that they leave out.
      const parsed = schema.safeParse(
        given && Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)),
      );
      if (parsed.success) return clip(await runForAgent(repository, parsed.data, budget), budget) || "Nothing found.";
      const names = parsed.error.issues.map((issue) => issue.path[0] ?? "the JSON object");
      throw new RpgraphError("usage", `Wrong arguments for ${name}: check ${names.join(", ")} against its schema.`);
    };
    return [{ name, description, parameters, run }];
  });
}
