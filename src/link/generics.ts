import { open } from "./evaluate.ts";
import type { Def } from "./file.ts";
import { ancestorsOf } from "./inheritance.ts";
import { bounded, type DefinitionValue, gather, NOTHING, type Value } from "./values.ts";

/** Types nest no deeper than this, so that a recursive type cannot grow without end. */
const MAX_NESTING = 5;

const NO_GENERICS: Bindings["generics"] = new Map();

/** What a use of a definition says about its placeholders. */
export interface Bindings {
  receiver?: Value;
  generics: ReadonlyMap<Def, Value[][]>;
  /** The function that is being called, and its arguments by parameter. */
  call?: { def: Def; argument: (index: number) => Value[] };
}

export function bindingsOf({ def, receiver, holder, typeArguments }: DefinitionValue): Bindings {
  if (!holder?.args.length && !typeArguments?.length) return { receiver, generics: NO_GENERICS };
  const generics = new Map<Def, Value[][]>();
  if (holder?.args.length) generics.set(holder.def, holder.args);
  if (typeArguments?.length) generics.set(def, typeArguments);
  return { receiver, generics };
}

export function substitute(values: Value[], bindings: Bindings, depth = 0): Value[] {
  if (depth > MAX_NESTING || values.length === 0) return NOTHING;
  const inner = (some: Value[]): Value[] => substitute(some, bindings, depth + 1);
  return gather(values, (value): Value[] => {
    switch (value.kind) {
      case "generic": {
        const given = bindings.generics.get(value.def)?.[value.def.info.generics?.indexOf(value.name) ?? -1];
        return given?.length ? given : [value];
      }
      case "parameter":
        return bindings.call?.def === value.def ? bindings.call.argument(value.index) : [value];
      case "instance":
      case "definition": {
        const { receiver } = bindings;
        if (value.self && (receiver?.kind === "instance" || receiver?.kind === "definition")) {
          if (value.kind === "definition") return [{ kind: "definition", def: receiver.def, self: receiver.self }];
          return receiver.kind === "instance" ? [receiver] : [{ ...value, def: receiver.def, self: receiver.self }];
        }
        if (value.kind === "definition") {
          // A variable that a method returns is still read on the method's own receiver.
          const own = value.receiver?.kind === "instance" && value.receiver.self;
          if (!own || value.def.info.kind !== "variable") return [value];
          return bounded(value.def.file, () => inner(open([value], true)));
        }
        return value.args.length > 0 ? [{ ...value, args: value.args.map(inner) }] : [value];
      }
      case "library":
        return value.args?.length ? [{ ...value, args: value.args.map(inner) }] : [value];
      case "lambda":
        return [{ kind: "lambda", result: () => inner(value.result()), parameter: (i) => inner(value.parameter(i)) }];
      default:
        return [value];
    }
  });
}

/** Learns type arguments of `owner` by matching a declared type against what was passed. The first match wins. */
export function infer(owner: Def, declared: Value[], actual: () => Value[], into: Value[][], depth = 0): void {
  if (depth > MAX_NESTING) return;
  for (const pattern of declared) {
    const descend = (part: Value[], pick: (value: Value) => Value[] | undefined): void =>
      infer(owner, part, () => gather(open(actual()), (value) => pick(value) ?? NOTHING), into, depth + 1);
    if (pattern.kind === "generic" && pattern.def === owner) {
      const index = owner.info.generics?.indexOf(pattern.name) ?? -1;
      if (index >= 0 && !into[index]?.length) into[index] = open(actual(), true);
    } else if (pattern.kind === "lambda") {
      descend(pattern.result(), (value) => (value.kind === "lambda" ? value.result() : undefined));
    } else if (pattern.kind === "library") {
      pattern.args?.forEach((part, i) => {
        descend(part, (value) => (value.kind === "library" ? value.args?.[i] : undefined));
      });
    } else if (pattern.kind === "instance") {
      pattern.args.forEach((part, i) => {
        descend(part, (value) => {
          const ancestors = value.kind === "instance" ? ancestorsOf(value) : [];
          const match = ancestors.find((each) => each.kind === "instance" && each.def === pattern.def);
          return match?.kind === "instance" ? match.args[i] : undefined;
        });
      });
    }
  }
}
