import type { FindHoles } from "../syntax/skeleton.ts";
import type { LanguageName } from "./catalog.ts";

const RULES: Record<LanguageName, () => Promise<{ holes: FindHoles }>> = {
  python: () => import("./python/skeleton.ts"),
  typescript: () => import("./javascript/skeleton.ts"),
  tsx: () => import("./javascript/skeleton.ts"),
  javascript: () => import("./javascript/skeleton.ts"),
  vue: () => import("./javascript/skeleton.ts"),
  svelte: () => import("./javascript/skeleton.ts"),
  go: () => import("./go/skeleton.ts"),
  rust: () => import("./rust/skeleton.ts"),
  java: () => import("./java/skeleton.ts"),
  kotlin: () => import("./kotlin/skeleton.ts"),
  csharp: () => import("./csharp/skeleton.ts"),
  c: () => import("./c/skeleton.ts"),
  cpp: () => import("./c/skeleton.ts"),
  ruby: () => import("./ruby/skeleton.ts"),
  php: () => import("./php/skeleton.ts"),
};

export async function loadHoles(language: LanguageName): Promise<FindHoles> {
  return (await RULES[language]()).holes;
}
