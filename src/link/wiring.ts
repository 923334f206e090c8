// Resolves what frameworks reported of one file: slots to keys, values to definitions, and holes in strings to constants.
// The result says nothing that depends on other files' routes. `routing/` puts the files together.
import { at, ensure } from "../graph/collections.ts";
import { definitionId, fileId } from "../graph/ids.ts";
import { own, type Reference, type TermId, WHOLE } from "../syntax/facts.ts";
import { HOLE, type RouteFact, type Slot, type Wiring } from "../syntax/wiring/facts.ts";
import { evaluate, open } from "./evaluate.ts";
import type { Def, LinkerFile } from "./file.ts";
import { bodyOf } from "./includes.ts";
import { ancestorsOf } from "./inheritance.ts";
import { selfIn } from "./members.ts";
import type { Handler, LinkedRoute, LinkedRouting, Piece } from "./routing/types.ts";
import type { Value } from "./values.ts";

const MAX_HOPS = 6;
const patterns = new Map<string, RegExp>();

const idOf = ({ file, info }: Def): string => definitionId(file.path, info.localId);

function valuesOf(file: LinkerFile, term: TermId | undefined): Value[] {
  file.link.steps = 0;
  return evaluate(file, term);
}

export function definitionsOf(file: LinkerFile, term: TermId): Def[] {
  return withExported(valuesOf(file, term)).flatMap((value) =>
    value.kind === "definition" ? [bodyOf(value.def)] : [],
  );
}

/** A module that exports one thing stands for that thing too. */
function withExported(values: Value[]): Value[] {
  return values.flatMap((value) => {
    if (value.kind !== "scope") return [value];
    const { file, index } = value;
    return [value, ...evaluate(file, file.binding(index, WHOLE) ?? file.binding(index, "default"))];
  });
}

/** Whether a value, or the class that it is, has a type that matches. A class of the repository goes by its dotted path. */
export function hasType(file: LinkerFile, term: TermId, matches: string): boolean {
  const pattern = ensure(patterns, matches, () => new RegExp(matches));
  const namesOf = (value: Value): string[] => {
    if (value.kind === "library" || value.kind === "namespace") return [value.name];
    if (value.kind === "libraryMember") return [`${value.receiver.name}.${value.name}`];
    if (value.kind !== "instance" && value.kind !== "definition") return [];
    return ancestorsOf(selfIn(value.def)).flatMap((each) =>
      each.kind === "instance"
        ? `${each.def.file.path.replace(/\.\w+$/, "").replaceAll("/", ".")}.${each.def.info.localId}`
        : namesOf(each),
    );
  };
  return open(valuesOf(file, term)).some((value) => namesOf(value).some((name) => pattern.test(name)));
}

/** The definitions and files that a value names, and those that its variables are mere aliases of. */
function holdersOf(file: LinkerFile, term: TermId, hops = 0): string[] {
  return withExported(valuesOf(file, term)).flatMap((value) => {
    if (value.kind === "scope") return value.index === value.file.facts.exports ? [fileId(value.file.path)] : [];
    if (value.kind !== "definition") return [];
    const { def } = value;
    const aliased = def.info.kind === "variable" && hops < MAX_HOPS ? def.file.valueTerm(def) : undefined;
    return [idOf(def), ...(aliased ? holdersOf(def.file, aliased, hops + 1) : [])];
  });
}

function textOf(file: LinkerFile, term: TermId, hops = 0): Piece[] {
  const holes = file.facts.terms.operands(term);
  return file.facts.terms
    .name(term)
    .split(HOLE)
    .flatMap((piece, i): Piece[] => {
      if (i % 2 === 0) return piece ? [piece] : [];
      const hole = holes[(i - 1) / 2] ?? 0;
      const [op, position] = file.facts.terms.at(hole);
      if (op === "parameter") return [{ name: piece, parameter: Number(position) }];
      return (
        (hops < MAX_HOPS && constantOf(file, hole, "", hops + 1)) || [
          piece.startsWith("=") ? piece.slice(1) : { name: piece },
        ]
      );
    });
}

/** The one string that a variable holds, or that its map holds under `key`. */
function constantOf(file: LinkerFile, term: TermId, key: string, hops: number): Piece[] | undefined {
  const [def, ...others] = new Set(
    valuesOf(file, term)
      .flatMap((each) => (each.kind === "attribute" ? each.declared : each))
      .flatMap((each) => (each.kind === "definition" ? each.def : [])),
  );
  if (def && others.length === 0) {
    const { file: home, info } = def;
    const text = own(info.texts, key);
    if (text) return textOf(home, text, hops);
    const aliased = info.kind === "variable" && hops < MAX_HOPS ? home.valueTerm(def) : undefined;
    const found = aliased && constantOf(home, aliased, key, hops + 1);
    if (found) return found;
  }
  const [op, name, object] = file.facts.terms.at(term);
  return op === "member" && object ? constantOf(file, object, key ? `${name}.${key}` : String(name), hops) : undefined;
}

/** `usedBy` links the references of an inline handler. */
export function linkRouting(
  file: LinkerFile,
  usedBy: (references: Reference[]) => Handler[],
): LinkedRouting | undefined {
  const { path, facts, rules, link } = file;
  const nodeAt = (from: number): string => (from < 0 ? fileId(path) : idOf(file.def(from)));
  const text = (term: TermId | undefined): Piece[] | undefined => (term ? textOf(file, term) : undefined);
  const slot = (each: Slot): string[] => {
    if ("local" in each) return [`${fileId(path)}@${each.local}`];
    if ("shared" in each) return [`@${each.shared}`];
    if ("parameterOf" in each) return holdersOf(file, each.parameterOf).map((id) => `${id}(${each.position})`);
    const holders = holdersOf(file, each.value);
    return holders.length > 0 ? holders : [`${fileId(path)}@term ${each.value}`];
  };
  const holds = ({ of, matches }: { of: TermId; matches?: string }): boolean =>
    matches === undefined ? definitionsOf(file, of).length > 0 : hasType(file, of, matches);
  const route = (fact: RouteFact<Slot, TermId, TermId>): LinkedRoute => {
    const { on, from, handlers, inline, requires: _, name, unlessRouter, tokens = {}, ...rest } = fact;
    const named = handlers.flatMap(
      (choices) => choices.map((each) => definitionsOf(file, each)).find((defs) => defs[0]) ?? [],
    );
    const prefix = rules.frameworks
      ?.find((each) => each.name === fact.framework && each.filePrefix)
      ?.filePrefix?.(path, link.project);
    return {
      ...rest,
      on: on && slot(on),
      from: nodeAt(from),
      path: [...(prefix ? [prefix] : []), ...textOf(file, fact.path).map((piece) => withTokens(piece, tokens))],
      name: text(name),
      unlessRouter: unlessRouter && slot(unlessRouter),
      handlers: [
        ...named.map((def): Handler => ({ id: idOf(def), kind: "invokes", sites: [fact.lines[0]] })),
        ...(inline ? usedBy(inline) : []),
      ],
      inline: inline && true,
    };
  };

  const placed = fileRoutes(file);
  if (!facts.wiring && placed.length === 0) return undefined;
  const {
    objects = [],
    flows = [],
    mounts = [],
    routes = [],
    requests = [],
    forwards = [],
  }: Partial<Wiring> = facts.wiring ?? {};
  const linked: LinkedRouting = {
    objects: objects
      .filter(({ type }) => !type || holds(type))
      .map(({ type: _, ...each }) => ({
        ...each,
        slot: slot(each.slot),
        from: nodeAt(each.from),
        prefix: text(each.prefix),
        name: text(each.name),
      })),
    flows: flows
      .map((each) => ({ ...each, from: slot(each.from), to: slot(each.to) }))
      .filter(({ from, to, result }) => to.length > 0 && !(result && from[0]?.includes("@term "))),
    mounts: mounts.map((each) => ({
      ...each,
      parent: slot(each.parent),
      child: slot(each.child),
      prefix: text(each.prefix),
      name: text(each.name),
    })),
    routes: [...routes.filter(({ requires }) => requires?.some(holds) ?? true).map(route), ...placed],
    requests: requests.map((each) => ({
      ...each,
      on: each.on && slot(each.on),
      from: nodeAt(each.from),
      method: text(each.method),
      url: text(each.url),
      name: text(each.name),
    })),
    forwards: forwards.flatMap(({ callee, from, args, ...rest }) => {
      const callees = definitionsOf(file, callee).filter((def) => def.info.forwardsUrl);
      return callees.map((def) => ({
        ...rest,
        callee: idOf(def),
        from: nodeAt(from),
        args: args.map((arg) => text(arg ?? 0) ?? null),
      }));
    }),
  };
  return Object.values(linked).some((each) => each.length > 0) ? linked : undefined;
}

function withTokens(piece: Piece, tokens: Record<string, string>): Piece {
  return typeof piece === "string"
    ? Object.entries(tokens).reduce((text, [token, by]) => text.split(token).join(by), piece)
    : piece;
}

/** The routes that follow from where a file lies. */
function fileRoutes(file: LinkerFile): LinkedRoute[] {
  const { path, facts, rules, link } = file;
  const exported = (): string[] => [...at(facts.scopes, facts.exports).bindings.keys()];
  return (rules.frameworks ?? []).flatMap((framework) =>
    (framework.fileRoutes?.(path, link.project, exported) ?? []).map(
      ({ method, path: served, handler }): LinkedRoute => {
        const term = handler === undefined ? undefined : file.binding(facts.exports, handler);
        const [def] = term ? definitionsOf(file, term) : [];
        const id = def ? idOf(def) : fileId(path);
        return {
          framework: framework.name,
          from: def?.file === file ? id : fileId(path),
          methods: [method],
          path: [served],
          handlers: [{ id, kind: "invokes", sites: [] }],
        };
      },
    ),
  );
}
