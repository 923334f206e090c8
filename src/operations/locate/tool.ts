import { z } from "zod";
import { budget, type Tool, tool } from "../shared/tool.ts";
import { locateText } from "./text.ts";

export const tools: Tool[] = [
  tool({
    name: "locate",
    description:
      "The code that must change for a bug report, traceback or request, with its source and callers. Pass the whole text.",
    input: { text: z.string(), limit: z.number().optional(), budget },
    run: async (repository, { text, limit, budget }) =>
      locateText(await repository.locate(text, { limit, source: true }), budget),
  }),
];
