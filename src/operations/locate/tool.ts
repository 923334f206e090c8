import { z } from "zod";
import { budget, type Tool, tool } from "../shared/tool.ts";
import { locateText } from "./text.ts";

export const tools: Tool[] = [
  tool({
    name: "locate",
    description:
      "Rank the files and functions that must change for a bug report, traceback or request. Pass the whole text.",
    input: { text: z.string(), limit: z.number().optional(), budget },
    run: async (repository, { text, limit, budget }) => locateText(await repository.locate(text, { limit }), budget),
  }),
];
