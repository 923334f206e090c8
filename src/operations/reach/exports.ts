// Works out the public surface of a library, whose users are outside the repository.
import { walk } from "../../graph/walk.ts";
import { evaluate, open } from "../../link/evaluate.ts";
import type { LinkerFile } from "../../link/file.ts";
import { memberOf } from "../../link/members.ts";
import { moduleValue } from "../../link/scopes.ts";
import type { Value } from "../../link/values.ts";
import { ancestry, type CodeFile, type Definition, type IndexedCode, isVisible } from "./code.ts";

const MAX_TYPE_DEPTH = 3;

function valuesOf(linkerFile: LinkerFile, term: number | undefined): Value[] {
  linkerFile.link.steps = 0;
  return evaluate(linkerFile, term);
}

/** The definitions that a file's users can name, through re-exports too. */
export function exportsOf(code: IndexedCode, file: CodeFile): Definition[] {
  const { isExported } = file.roots;
  const found = new Set(file.definitions.filter(({ entry, owner }) => entry.public && !owner));
  if (!isExported) return [...found];
  const seen = new Set<string>();
  const start = code.linkerFile(file);
  const pending = moduleValue(start, { file: file.path });
  for (const value of pending) {
    const definition = "def" in value ? code.definitionOf(value.def) : undefined;
    if (definition) found.add(definition);
    if (value.kind !== "scope" || seen.has(`${value.index} ${value.file.path}`)) continue;
    const { file: linkerFile, index } = value;
    seen.add(`${index} ${linkerFile.path}`);
    const { bindings = [], opens = [] } = linkerFile.facts.scopes[index] ?? {};
    // A module that shares one scope between its imports and its exports does not hand on the modules that it imports.
    const handsOnModules = linkerFile.facts.exports !== 0;
    for (const [name, term] of bindings) {
      const isMarked = name.startsWith("<") || (index !== 0 && !handsOnModules);
      const values = isMarked || isExported(name) ? valuesOf(linkerFile, term) : [];
      pending.push(...values.filter((each) => each.kind !== "scope" || handsOnModules || isMarked));
    }
    for (const term of opens) pending.push(...valuesOf(linkerFile, term));
  }
  return [...found];
}

/** What a dotted name, such as `Server.start`, stands for in a file. */
export function exportNamed(code: IndexedCode, file: CodeFile, dotted: string): Definition[] {
  const step = (values: Value[], name: string): Value[] => open(values).flatMap((value) => memberOf(value, name));
  const values = dotted.split(".").reduce(step, moduleValue(code.linkerFile(file), { file: file.path }));
  return values.flatMap((value) => ("def" in value && code.definitionOf(value.def)) || []);
}

/** The definitions, with all that their users get hold of: public members, inherited ones, and the types they hand out. */
export function withMembers(code: IndexedCode, definitions: Definition[]): Definition[] {
  const handedOut = ({ file, entry }: Definition): Definition[] => {
    const linkerFile = code.linkerFile(file);
    const def = linkerFile.defNamed(entry.localId);
    const [value, parameters] = [def && linkerFile.valueTerm(def), def?.info.parameters ?? []];
    const values = [value, ...parameters.map(({ type }) => type)].flatMap((term) => valuesOf(linkerFile, term));
    return typesIn(code, values, MAX_TYPE_DEPTH);
  };
  const next = (definition: Definition): Definition[] => {
    const isRoutine = definition.kind === "function" || definition.kind === "method";
    const members = ancestry(definition).flatMap((each) => each.members);
    const visible = members.filter((member) => isVisible(member) && (!isRoutine || member.kind === "method"));
    return [...visible, ...handedOut(definition)].filter((each) => !each.test || definition.test);
  };
  return [...walk(definitions, (each) => next(each).map((node) => ({ node, edge: undefined }))).keys()];
}

function typesIn(code: IndexedCode, values: Value[], depth: number): Definition[] {
  return (depth > 0 ? values : []).flatMap((value) => {
    const own = value.kind === "instance" || value.kind === "definition" ? code.definitionOf(value.def) : undefined;
    const inner = value.kind === "lambda" ? [value.result(), value.parameter(0)] : "args" in value ? value.args : [];
    return [...(own ? [own] : []), ...typesIn(code, inner?.flat() ?? [], depth - 1)];
  });
}
