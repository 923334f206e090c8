// Modules that the repository compiles from another language.
import type { Module, Project } from "../../syntax/rules.ts";
import { PYTHON_EXTENSION } from "../bridges.ts";
import { isPythonModule } from "../rust/python-modules.ts";

/** A Python file of that name wins. A plain folder does not, since it may be the crate's own. */
export function orCompiled(found: Module | undefined, dotted: string, project: Project): Module | undefined {
  if (found && "file" in found) return found;
  const parts = dotted.split(".");
  const isCompiled = (found ? parts.slice(-1) : parts).some((part) => isPythonModule(part, project));
  return isCompiled ? { namespace: PYTHON_EXTENSION } : found;
}
