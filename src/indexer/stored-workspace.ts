// The linker's view of the indexed code, for queries that must know more of it than the edges say.
import { ensure } from "../graph/collections.ts";
import { loadRules } from "../languages/registry.ts";
import { type SourceFile, type Tracer, Workspace } from "../link/workspace.ts";
import { answerStore } from "../store/answers.ts";
import type { Store } from "../store/store.ts";
import type { Listing } from "../workspace/list.ts";
import { Recent } from "./recent.ts";

const MAX_TERMS = 600_000;

/** `read` gives the text of a manifest. */
export async function storedWorkspace(
  store: Store,
  read: (path: string) => string | undefined,
  tracer?: Tracer,
): Promise<Workspace> {
  const recent = new Recent<string, SourceFile | undefined>(MAX_TERMS, (file) => file?.facts.terms.length ?? 1);
  const [texts, providers] = [new Map<string, string | undefined>(), new Map<string, string[]>()];
  const sourceFile = (path: string): SourceFile | undefined => {
    const file = store.files.get(path);
    return file && { language: file.language, facts: store.parses.facts(file.key) };
  };
  const { paths = [], clones } = store.meta<Listing>("listing") ?? {};
  return new Workspace({
    paths,
    clones,
    tracer,
    rules: await loadRules(store.files.languages()),
    read: (path) => ensure(texts, path, () => read(path)),
    file: (path) => recent.get(path, () => sourceFile(path)),
    // A query writes nothing, and only the few answers that no link needed are worked out.
    answers: { ...answerStore(store.sql), put() {} },
    providers: (key) => ensure(providers, key, () => store.links.providers(key)),
  });
}
