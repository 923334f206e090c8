// Derives the features of files and definitions from their names and docs, with no model.
import { at } from "../graph/collections.ts";
import { mayBeNamespace } from "../languages/naming.ts";
import type { Outline, OutlineEntry } from "../syntax/outline.ts";
import { agentVerb, clearVerb, singular, wordSet } from "../words/lexicon.ts";
import { splitWords } from "../words/words.ts";
import { docPhrase } from "./doc-phrase.ts";
import { namePhrase } from "./name-phrase.ts";

const FILE_FEATURES = 5;
const NOUN_VERBS = { class: "represent", function: "get", method: "get", variable: "define" };
/** Files that stand for their folder. */
const FOLDER_FILES = wordSet("init index mod lib main package doc base");

/** The owner comes from the dotted name, because a Go or Rust method need not lie inside its type. */
function ownerName(entry: OutlineEntry): string {
  const qualifier = entry.localId.slice(0, Math.max(0, entry.localId.lastIndexOf(entry.name) - 1));
  return qualifier.slice(qualifier.lastIndexOf(".") + 1).replace(/#\d+$/, "");
}

/** Each definition's features: one phrase from its name and owner, then one from its doc if that adds a word. */
export function definitionFeatures(outline: Outline): string[][] {
  return outline.entries.map((entry) => {
    const named = namePhrase(entry, ownerName(entry));
    const documented = docPhrase(entry.doc, entry.name, NOUN_VERBS[entry.kind]);
    if (!documented || named.includes(documented)) return [named];
    // The comment above a variable often heads a whole section, and is not about it.
    const mentions = (word: string): boolean => documented.includes(word);
    if (entry.kind === "variable" && !splitWords(entry.name).some(mentions)) return [named];
    return named.includes(" ") ? [named, documented] : [documented];
  });
}

/** The words of a file's name, or of its folder's where the file stands for the folder. */
export function fileWords(path: string): string[] {
  const parts = path.split("/");
  const words = splitWords((parts.pop() ?? "").replace(/(?<=.)(\.d)?\.[^.]+$/, ""));
  const folder = parts.findLast((part) => part !== "src");
  return folder && FOLDER_FILES.has(words.join("")) ? splitWords(folder) : words;
}

function pathPhrase(path: string): string {
  const words = fileWords(path);
  const tested = words.filter((word) => !/^(tests?|spec)$/.test(word));
  if (tested.length < words.length) {
    return ["test", ...(tested.length > 0 ? tested : splitWords(path.split("/").at(-2) ?? "project"))].join(" ");
  }
  if (words.length > 1 && clearVerb(words[0] ?? "")) return words.join(" ");
  const verb = words.length > 1 ? agentVerb(singular(words.at(-1) ?? "")) : undefined;
  return (verb ? [verb, ...words.slice(0, -1)] : ["provide", ...(words.length > 0 ? words : ["module"])]).join(" ");
}

/** How much of its file's purpose a definition carries: large, public, and named like the file. */
function weight(entry: OutlineEntry, nameWords: Set<string>): number {
  if (entry.isTest) return 0;
  const size = Math.sqrt(entry.lines[1] - entry.lines[0] + 1);
  const namesake = splitWords(entry.name).some((word) => nameWords.has(singular(word)));
  return size * (entry.public ? 1 : 0.4) * (entry.kind === "variable" ? 0.3 : 1) * (namesake ? 2 : 1);
}

/** The indexes of the modules that only wrap other types. They name the project, and not what a file does. */
function namespaces({ entries }: Outline): Set<number> {
  const holding = (wanted: (kind: string) => boolean): Set<number> =>
    new Set(entries.filter(({ kind }) => wanted(kind)).map(({ parent }) => parent));
  const modules = entries.flatMap(({ kind, signature }, index) =>
    kind === "class" && mayBeNamespace(signature) ? [index] : [],
  );
  if (modules.length === 0) return new Set();
  const withTypes = holding((kind) => kind === "class");
  const withCode = holding((kind) => kind === "method" || kind === "function");
  return new Set(modules.filter((index) => withTypes.has(index) && !withCode.has(index)));
}

/** The indexes of the top-level definitions, weightiest first. */
function mainDefinitions(path: string, outline: Outline): number[] {
  const nameWords = new Set(fileWords(path).map(singular));
  const wrappers = namespaces(outline);
  // A table such as `M`, whose members are defined beside it as `M.name`, only stands for the file.
  const isModuleTable = ({ name }: OutlineEntry): boolean =>
    /^_?[A-Z]$/.test(name) &&
    outline.entries.some(({ parent, localId }) => parent < 0 && localId.startsWith(`${name}.`));
  const isMain = (entry: OutlineEntry, index: number): boolean =>
    !wrappers.has(index) && (entry.parent < 0 || wrappers.has(entry.parent)) && !isModuleTable(entry);
  return outline.entries
    .flatMap((entry, index) => (isMain(entry, index) ? [{ index, weight: weight(entry, nameWords) }] : []))
    .sort((a, b) => b.weight - a.weight || a.index - b.index)
    .map(({ index }) => index);
}

/** The name of a file's main definition, or "" if it has none. */
export function fileTitle(path: string, outline: Outline): string {
  return outline.entries[mainDefinitions(path, outline)[0] ?? -1]?.name ?? "";
}

/** A file's features: what its doc says, then what its main definitions do. A file with neither is read by its name. */
export function fileFeatures(path: string, outline: Outline, features: string[][]): string[] {
  const documented = docPhrase(outline.doc, "", "provide");
  const phrases = new Set(documented ? [documented] : []);
  for (const index of mainDefinitions(path, outline)) {
    const { kind, public: isPublic } = at(outline.entries, index);
    if (phrases.size >= FILE_FEATURES) break;
    if (phrases.size >= 2 && (kind === "variable" || !isPublic)) continue;
    const [named, described] = features[index] ?? [];
    // "represent engine" says less than a doc that has a verb of its own.
    const phrase =
      described && /^(represent|provide|describe) /.test(named ?? "") && !described.startsWith("represent ")
        ? described
        : named;
    if (phrase) phrases.add(phrase);
  }
  return phrases.size > 0 ? [...phrases] : [pathPhrase(path)];
}
