// Templates and settings take part in the walks, although they are never reported themselves.
import { fileId } from "../../graph/ids.ts";
import type { Store } from "../../store/store.ts";
import type { RootSet } from "./graph.ts";

/**
 * What a schedule or settings file names is started from outside. A template is reached from the code that renders it,
 * and since its name can be computed, what it uses is at least uncertain.
 */
export function addResourceRoots(store: Store, sets: Record<"production" | "tests" | "suspects", RootSet>): void {
  for (const { path, category, role, language } of store.files.resources.all()) {
    if (!language) continue;
    if (role !== "source") sets.tests.set(fileId(path), "test support");
    else if (category === "template") sets.suspects.set(fileId(path), "a template that may be rendered");
    else sets.production.set(fileId(path), category === "notebook" ? category : "settings");
  }
}
