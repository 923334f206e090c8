import { z } from "zod";
import { budget, type Tool, tool } from "../shared/tool.ts";
import { impactText } from "./text.ts";

export const tools: Tool[] = [
  tool({
    name: "impact",
    description: "After edits: the definitions that changed, what depends on them, and the tests to run.",
    input: { revision: z.string().optional().describe("REV, A..B or A...B; by default, uncommitted work"), budget },
    run: async (repository, { revision, budget }) => impactText(await repository.impact({ revision }), { budget }),
  }),
];
