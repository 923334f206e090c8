import { resultOf } from "./calls.ts";
import { open } from "./evaluate.ts";
import { ancestorsOf } from "./inheritance.ts";
import { libraryType, signatureOf } from "./library.ts";
import { findMember } from "./members.ts";
import { bounded, gather, type InstanceValue, type LibraryValue, NOTHING, simpleName, type Value } from "./values.ts";

const isTuple = (value: LibraryValue): boolean => simpleName(value.name).toLowerCase() === "tuple";

export function elementOf(value: Value): Value[] {
  if (value.kind === "instance") {
    const iterators = operate(value, "iterate")?.filter((each) => each.kind === "library");
    return gather(iterators ?? libraryBases(value), elementOf);
  }
  if (value.kind !== "library" || !value.args) return NOTHING;
  if (isTuple(value)) return gather(value.args, (items) => items);
  return signatureOf(libraryType(value)?.element ?? "0").result(value);
}

export function indexOf(value: Value, position: number): Value[] {
  if (value.kind === "instance") {
    return operate(value, "index") ?? gather(libraryBases(value), (base) => indexOf(base, position));
  }
  // A subscript on a type or function gives it type arguments.
  if (value.kind === "definition") return value.def.file.rules.plainSubscripts ? NOTHING : [value];
  if (value.kind === "library" && !value.args) return value.file.rules.plainSubscripts ? NOTHING : [value];
  if (value.kind !== "library" || !value.args) return NOTHING;
  if (isTuple(value)) return position < 0 ? elementOf(value) : (value.args[position] ?? NOTHING);
  const described = libraryType(value)?.index;
  return described === undefined ? (value.args.at(-1) ?? NOTHING) : signatureOf(described).result(value);
}

export function awaitedOf(value: Value): Value[] {
  const described = value.kind === "library" ? libraryType(value)?.awaited : undefined;
  if (value.kind !== "library" || described === undefined) return [value];
  return bounded(value.file, () =>
    gather(signatureOf(described).result(value), (inner) => (inner === value ? [inner] : awaitedOf(inner))),
  );
}

function operate(value: InstanceValue, operator: "index" | "iterate"): Value[] | undefined {
  const name = value.def.file.rules.operators?.[operator];
  const methods = name ? findMember(value, name) : undefined;
  return (
    methods &&
    bounded(value.def.file, () =>
      open(
        gather(methods, (method) => resultOf(method)),
        true,
      ),
    )
  );
}

function libraryBases(value: InstanceValue): Value[] {
  return ancestorsOf(value).filter((ancestor) => ancestor.kind === "library" && libraryType(ancestor));
}
