import { z } from "zod";
import { budget, type Tool, tool } from "../shared/tool.ts";
import { mapText } from "./text.ts";

export const tools: Tool[] = [
  tool({
    name: "map",
    description:
      "Show what the code is for: areas, categories and subcategories with their folders. Start here in a new repository.",
    input: { feature: z.string().optional().describe("A feature path to open"), depth: z.number().optional(), budget },
    run: async (repository, input) => mapText(await repository.map(input), input),
  }),
];
