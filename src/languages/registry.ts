import type { Extractor, Rules } from "../syntax/rules.ts";
import type { LanguageName } from "./catalog.ts";

// Loaded on demand, so that a repository pays only for its own languages.
const EXTRACTORS: Record<LanguageName, () => Promise<Extractor>> = {
  python: async () => (await import("./python/extract.ts")).python,
  typescript: async () => (await import("./javascript/extract.ts")).typescript,
  tsx: async () => (await import("./javascript/extract.ts")).tsx,
  javascript: async () => (await import("./javascript/extract.ts")).javascript,
  vue: async () => (await import("./javascript/extract.ts")).vue,
  svelte: async () => (await import("./javascript/extract.ts")).svelte,
  go: async () => (await import("./go/extract.ts")).go,
  rust: async () => (await import("./rust/extract.ts")).rust,
  java: async () => (await import("./java/extract.ts")).java,
  kotlin: async () => (await import("./kotlin/extract.ts")).kotlin,
  csharp: async () => (await import("./csharp/extract.ts")).csharp,
  c: async () => (await import("./c/extract.ts")).c,
  cpp: async () => (await import("./c/extract.ts")).cpp,
  ruby: async () => (await import("./ruby/extract.ts")).ruby,
  php: async () => (await import("./php/extract.ts")).php,
};

const RULES: Record<LanguageName, () => Promise<{ rules: Rules }>> = {
  python: () => import("./python/rules.ts"),
  typescript: () => import("./javascript/rules.ts"),
  tsx: () => import("./javascript/rules.ts"),
  javascript: () => import("./javascript/rules.ts"),
  vue: () => import("./javascript/rules.ts"),
  svelte: () => import("./javascript/rules.ts"),
  go: () => import("./go/rules.ts"),
  rust: () => import("./rust/rules.ts"),
  java: () => import("./java/rules.ts"),
  kotlin: () => import("./kotlin/rules.ts"),
  csharp: () => import("./csharp/rules.ts"),
  c: () => import("./c/rules.ts"),
  cpp: () => import("./c/rules.ts"),
  ruby: () => import("./ruby/rules.ts"),
  php: () => import("./php/rules.ts"),
};

export function loadExtractor(language: LanguageName): Promise<Extractor> {
  return EXTRACTORS[language]();
}

export async function loadRules(languages: Iterable<LanguageName>): Promise<Map<LanguageName, Rules>> {
  const loading = [...new Set(languages)].map(async (name) => [name, (await RULES[name]()).rules] as const);
  return new Map(await Promise.all(loading));
}
