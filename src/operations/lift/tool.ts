import { z } from "zod";
import { type Tool, tool } from "../shared/tool.ts";

/** Its text stays under the 40,000 characters at which some clients cut a tool's result. */
const BUDGET = 8000;

export const tools: Tool[] = [
  tool({
    name: "lift_next",
    description:
      "Only when asked to lift the repository: get the next batch of code to describe, with instructions. " +
      "Answer it with lift_submit, and repeat until the stage is done.",
    input: {
      quick: z.boolean().optional().describe("Only name the map's areas"),
      scope: z.array(z.string()).optional().describe("Paths, globs or feature paths"),
      shard: z.string().optional().describe("I/N, for one of N parallel agents"),
      budget: z.number().optional().describe(`Tokens in the batch (${BUDGET})`),
    },
    run: async (repository, input) => {
      const { liftBatchText } = await import("./text.ts");
      return liftBatchText(await repository.liftNext({ ...input, budget: input.budget ?? BUDGET }));
    },
  }),
  tool({
    name: "lift_submit",
    description: "Save answers to lift_next under .rpgraph/. Give lines (shorter) or units.",
    input: {
      lines: z.string().optional().describe("One 'REVISION answer' on each line"),
      units: z
        .array(z.looseObject({ id: z.string(), revision: z.string(), features: z.array(z.string()).optional() }))
        .optional(),
    },
    readOnly: false,
    run: async (repository, { lines, units }) => {
      const { liftSubmitText } = await import("./text.ts");
      return liftSubmitText(await repository.liftSubmit(lines && !units?.length ? lines : { units }));
    },
  }),
];
