// The steps that rest on a name or path which stands as text: in a string, a symbol, a macro, or a file that is not source.

import { mayNameCode, outsideWords } from "../../languages/outside-code.ts";
import { roleOf } from "../../languages/roles.ts";
import type { MentionKind } from "../../syntax/hints/types.ts";
import { ancestry, type CodeFile, type Definition, type IndexedCode, isVisible } from "./code.ts";
import { exportsOf } from "./exports.ts";
import type { FileNames } from "./file-names.ts";
import type { RootSet } from "./graph.ts";
import type { NameIndex } from "./name-index.ts";
import type { Steps } from "./steps.ts";

export interface Lookups {
  code: IndexedCode;
  names: NameIndex;
  fileNames: FileNames;
}

type Handlers = Record<MentionKind, (holder: string, text: string, line: number) => void>;

export function addMentions(lookups: Lookups, steps: Steps): void {
  for (const file of lookups.code.files.values()) {
    const handlers = handlersFor(file, lookups, steps);
    for (const { kind, from, texts, lines } of file.hints.mentions) {
      const holder = file.definitions[from]?.id ?? file.id;
      for (const [index, text] of texts.entries()) handlers[kind](holder, text, lines[index] ?? 0);
    }
  }
}

function handlersFor(file: CodeFile, { code, names, fileNames }: Lookups, steps: Steps): Handlers {
  const { isSeen, isSeenRoutine } = names.sightOf(file);
  const mayName = (kind: string) => (holder: string, name: string, line: number) =>
    steps.possibleAmong(holder, names.get(name), isSeen, kind, line);
  const mayLoad = (holder: string, modules: CodeFile[], line: number): void => {
    for (const module of modules) {
      for (const { id } of [module, ...exportsOf(code, module)]) steps.possible(holder, id, "may load", line);
    }
  };
  const mayLookInto = (kind: string, counts: (member: Definition) => boolean) => {
    return (holder: string, name: string, line: number): void => {
      const types = names.get(name)?.filter((type) => type.kind === "class" && isSeen(type)) ?? [];
      for (const { id } of types.flatMap((type) => type.members).filter(counts)) steps.possible(holder, id, kind, line);
    };
  };
  const addWord = (holder: string, targets: Definition[] | undefined, line: number): void => {
    const isMeant = (target: Definition): boolean =>
      (!target.owner || target.kind === "variable") && isSeen(target) && !code.linksTo(holder, target.entry.name);
    steps.possibleAmong(holder, targets, isMeant, "has a word that names", line);
  };
  return {
    string(holder, written, line) {
      steps.possibleAmong(holder, names.get(written), isSeen, "has a string that names", line);
      if (!/[.:$\\]/.test(written)) return;
      if (!file.roots.fileNames?.served) {
        for (const id of fileNames.served(written)) steps.possible(holder, id, "may serve", line);
      }
      const other = fileNames.file(written, file.path);
      if (other && (other.role === "source" || file.role !== "source"))
        steps.implied(holder, other.id, "names the file");
      for (const id of other ? [] : fileNames.qualified(written)) {
        for (const each of withPublicMembers(code, id)) steps.implied(holder, each, "names");
      }
    },
    "name prefix": (holder, prefix, line) =>
      steps.possibleAmong(holder, names.startingWith(prefix), isSeenRoutine, "may build the name of", line),
    "path prefix": (holder, prefix, line) => mayLoad(holder, fileNames.startingWith(prefix, file.path), line),
    module: (holder, specifier, line) => mayLoad(holder, code.resolve(specifier, file), line),
    "lazy import"(holder, specifier) {
      const exported = code.resolve(specifier, file).flatMap((module) => exportsOf(code, module));
      const used = new Set(code.edges.get(holder)?.map((edge) => edge.to));
      // Where nothing of it is used here, other code unpacks it, as in `lazy(() => import("./page"))`.
      if (exported.some(({ id }) => used.has(id))) return;
      for (const { id } of exported) steps.implied(holder, id, "lazily imports");
    },
    evaluated: mayName("evaluates a string that names"),
    embedded: mayName("has a string that may call"),
    quoted: mayName("quotes the name of"),
    word: (holder, word, line) => addWord(holder, names.get(word), line),
    "word prefix": (holder, prefix, line) => addWord(holder, names.startingWith(prefix), line),
    reflected: mayLookInto("may reflect on", () => true),
    plugin: mayLookInto("registers a plugin with", isVisible),
    // It says how its own definition is reached; see `implied.ts`.
    decorator() {},
  };
}

/** Whoever loads a class by its name calls its public methods. */
function withPublicMembers(code: IndexedCode, id: string): string[] {
  const type = code.definitions.get(id);
  const members = type?.kind === "class" ? ancestry(type).flatMap((each) => each.members) : [];
  return [id, ...members.filter(isVisible).map((member) => member.id)];
}

/** A node that a file such as a Dockerfile names. A host may use all that a file exports. */
export interface Launch {
  reason: string;
  isHosted: boolean;
}

/** What files other than source say: the nodes that they launch or load, and those whose names templates use. */
export function namedOutside({ code, names, fileNames }: Lookups): {
  launched: Map<string, Launch>;
  suspects: RootSet;
} {
  const launched = new Map<string, Launch>();
  const suspects: RootSet = new Map();
  for (const path of code.paths) {
    const source = code.files.get(path);
    if ((source && !source.roots.launches) || !mayNameCode(path) || roleOf(path) !== "source") continue;
    const words = outsideWords(path, code.project);
    for (const word of words.launched) {
      const file = fileNames.file(word, path);
      // Within a language, the edges say more.
      if (source && source.family === file?.family) continue;
      for (const id of file ? [file.id] : fileNames.qualified(word)) {
        launched.set(id, { reason: `named in ${path}`, isHosted: words.isHost });
      }
    }
    for (const word of words.scripts) {
      if (fileNames.file(word, path)) continue;
      for (const id of fileNames.served(word)) suspects.set(id, `its file's name is used in ${path}`);
    }
    for (const word of words.names) {
      for (const { id, test } of names.get(word) ?? []) if (!test) suspects.set(id, `its name is used in ${path}`);
    }
  }
  return { launched, suspects };
}
