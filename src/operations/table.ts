// Every operation, once. The command line, the MCP server and the localization agent are built from this table.
// A `command.ts` is loaded at every start, so it imports its work and its text only when it runs.
import type { Command } from "commander";
import { addAudit } from "./audit/command.ts";
import { addExplore } from "./explore/command.ts";
import { addExport } from "./export/command.ts";
import { addFetch } from "./fetch/command.ts";
import { addId } from "./id/command.ts";
import { addImpact } from "./impact/command.ts";
import { addLift } from "./lift/command.ts";
import { addLocate } from "./locate/command.ts";
import { addMap } from "./map/command.ts";
import { addMend } from "./mend/command.ts";
import { addObserve } from "./observe/command.ts";
import { addPack } from "./pack/command.ts";
import { addReach } from "./reach/command.ts";
import { addRebuild } from "./rebuild/command.ts";
import { addRoutes } from "./routes/command.ts";
import { addSearch } from "./search/command.ts";
import { addSetup } from "./setup/command.ts";
import type { WithRepository } from "./shared/command.ts";
import type { Tool } from "./shared/tool.ts";
import { addIndex, addStatus } from "./status/command.ts";

/** The headings of `--help`, in order. */
export const GROUPS = ["Understand", "Change", "Agents and models", "The graph"] as const;

export interface Operation {
  group: (typeof GROUPS)[number];
  command(program: Command, withRepository: WithRepository): void;
  /** Loaded on demand, since a command has no use for the schemas. */
  tools?(): Promise<{ tools: Tool[] }>;
}

export const OPERATIONS: Operation[] = [
  { group: "Understand", command: addMap, tools: () => import("./map/tool.ts") },
  { group: "Understand", command: addSearch, tools: () => import("./search/tool.ts") },
  { group: "Understand", command: addFetch, tools: () => import("./fetch/tool.ts") },
  { group: "Understand", command: addExplore, tools: () => import("./explore/tool.ts") },
  { group: "Understand", command: addRoutes },
  { group: "Understand", command: addLocate, tools: () => import("./locate/tool.ts") },
  { group: "Change", command: addImpact, tools: () => import("./impact/tool.ts") },
  { group: "Change", command: addObserve },
  { group: "Change", command: addReach },
  { group: "Change", command: addAudit },
  { group: "Change", command: addRebuild },
  { group: "Agents and models", command: addSetup },
  { group: "Agents and models", command: addLift, tools: () => import("./lift/tool.ts") },
  { group: "The graph", command: addIndex },
  { group: "The graph", command: addStatus },
  { group: "The graph", command: addMend },
  { group: "The graph", command: addExport },
  { group: "The graph", command: addId },
  { group: "The graph", command: addPack },
];

/** With `readOnly`, an operation that can write offers none of its tools. */
export async function loadTools({ readOnly = false } = {}): Promise<Tool[]> {
  const modules = await Promise.all(OPERATIONS.flatMap(({ tools }) => tools?.() ?? []));
  return modules.flatMap(({ tools }) => (readOnly && tools.some((tool) => !tool.readOnly) ? [] : tools));
}
