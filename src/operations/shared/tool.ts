// How an operation declares a tool, for MCP clients and for the localization agent.
import { z } from "zod";
import { featureId, featurePathOf } from "../../graph/ids.ts";
import type { Operations } from "../operations.ts";

interface ToolOf<Input> {
  name: string;
  description: string;
  /** Gives the same text as the command does. */
  run(repository: Operations, input: Input): Promise<string>;
  /** Offers the tool to the localization agent, whose model may be small: the text is short, with whole IDs. */
  runForAgent?(repository: Operations, input: Input, budget: number): Promise<string>;
}

export interface Tool extends ToolOf<unknown> {
  input: z.ZodObject;
  readOnly: boolean;
}

export type InputOf<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;

/** Declares a tool, with `run` typed by its parameters. */
export function tool<Shape extends z.ZodRawShape>(
  spec: ToolOf<InputOf<Shape>> & { input: Shape; readOnly?: boolean },
): Tool {
  return { readOnly: true, ...spec, input: z.object(spec.input) };
}

export function texts(description: string): z.ZodOptional<z.ZodArray<z.ZodString>> {
  return z.array(z.string()).optional().describe(description);
}

export const budget = z.number().min(1).optional().describe("Max tokens (2000)");
export const codeEntities = texts(
  "IDs such as src/a.py:Class.method, paths, path:10-40, unique names, or URLs such as GET /users/7",
);
export const featureEntities = texts("Feature paths such as Area/category");

export function entityIds(code: string[] = [], features: string[] = []): string[] {
  return [...code, ...features.map((feature) => featureId(featurePathOf(feature)))];
}
