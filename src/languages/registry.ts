// The list of languages, and the questions that can be answered from their `Language` objects alone. It loads no reader,
// so any layer may import it.
import { ensure } from "../graph/collections.ts";
import type { Extractor, Rules } from "../syntax/rules.ts";
import { c } from "./c/index.ts";
import { cpp } from "./cpp/index.ts";
import { csharp } from "./csharp/index.ts";
import { dart } from "./dart/index.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { javascript } from "./javascript/index.ts";
import { kotlin } from "./kotlin/index.ts";
import type { Language } from "./language.ts";
import { lua } from "./lua/index.ts";
import { php } from "./php/index.ts";
import { python } from "./python/index.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";
import { scala } from "./scala/index.ts";
import { shell } from "./shell/index.ts";
import { svelte } from "./svelte/index.ts";
import { swift } from "./swift/index.ts";
import { tsx } from "./tsx/index.ts";
import { typescript } from "./typescript/index.ts";
import { vue } from "./vue/index.ts";

const REGISTRY = {
  python,
  typescript,
  tsx,
  javascript,
  vue,
  svelte,
  go,
  rust,
  java,
  kotlin,
  csharp,
  c,
  cpp,
  ruby,
  php,
  swift,
  dart,
  scala,
  lua,
  shell,
};

export type LanguageName = keyof typeof REGISTRY;

export const LANGUAGES: Readonly<Record<LanguageName, Language<LanguageName>>> = REGISTRY;
export const LANGUAGE_NAMES = Object.keys(LANGUAGES) as LanguageName[];

/** One part of every language that has it, each value once. */
export function fromEach<T>(part: (language: Language) => T | null | undefined): T[] {
  return [...new Set(Object.values(LANGUAGES).map(part))].filter((value) => value !== null && value !== undefined);
}

const BY_EXTENSION = new Map(
  LANGUAGE_NAMES.flatMap((name) => LANGUAGES[name].extensions.map((ending) => [ending, name])),
);

/** `mapped` holds the settings' extensions, which come before the defaults. */
export function languageOf(path: string, mapped: Readonly<Record<string, string>> = {}): LanguageName | undefined {
  for (const ending in mapped) if (path.endsWith(ending)) return mapped[ending] as LanguageName;
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".")));
}

/** The language of the scripts that a program runs, such as `python`. */
export function languageRunBy(interpreter: string): LanguageName | undefined {
  return LANGUAGE_NAMES.find((name) => LANGUAGES[name].interpreters.includes(interpreter));
}

/** Languages of one family can call each other. */
export function languageFamily(language: LanguageName): LanguageName {
  return LANGUAGES[language].family;
}

const MANIFESTS = fromEach((language) => language.manifests);

/** Whether a file describes a project, in any language. */
export function isManifest(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return MANIFESTS.some((pattern) => pattern.test(name));
}

/** What linking is shown of a file that module rules read. */
export function linkedText(path: string, text: string): string {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return fromEach((language) => language.linkedText).reduce((rest, reduce) => reduce(name, rest), text);
}

/** Whether module rules might read a file. A manifest can take settings from a file of any name. */
export function mayAffectImports(path: string): boolean {
  return /\.(jsonc?|toml|ya?ml|cfg)$/.test(path) || isManifest(path);
}

const loads = new Map<unknown, Promise<unknown>>();

/** Calls one of a language's loaders once. To import a module again costs as much as to parse a small file. */
export function loadOnce<T>(load: () => Promise<T>): Promise<T> {
  return ensure(loads, load, load) as Promise<T>;
}

export function loadExtractor(language: LanguageName): Promise<Extractor> {
  return loadOnce(LANGUAGES[language].extractor);
}

const allRules = new Map<LanguageName, Promise<[LanguageName, Rules]>>();

async function rulesOf(name: LanguageName): Promise<[LanguageName, Rules]> {
  const [rules, { frameworks }] = await Promise.all([LANGUAGES[name].rules(), LANGUAGES[name].frameworks()]);
  const library = Object.assign({}, rules.library, ...frameworks.map((each) => each.library));
  return [name, { ...rules, frameworks, library }];
}

export async function loadRules(languages: Iterable<LanguageName>): Promise<Map<LanguageName, Rules>> {
  return new Map(await Promise.all([...new Set(languages)].map((name) => ensure(allRules, name, () => rulesOf(name)))));
}
