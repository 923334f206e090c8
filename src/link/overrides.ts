import { symbolKey } from "../syntax/facts.ts";
import type { Def } from "./file.ts";
import { ancestorsOf, basesOf, typesOf } from "./inheritance.ts";
import { libraryType } from "./library.ts";
import { findMember, ownMember, selfIn } from "./members.ts";
import { sameParameters } from "./overloads.ts";
import { published } from "./scopes.ts";
import type { LibraryValue, Value } from "./values.ts";

/** The class that a method belongs to. */
export function ownerOf({ file, info }: Def): Def | undefined {
  if (info.owner) return typesOf(file, info.owner).find((type) => type.kind === "instance")?.def;
  return info.parent >= 0 ? file.def(info.parent) : undefined;
}

/** The nearest method of the same name above each base. */
export function overriddenBy(method: Def): Def[] {
  const { file, info } = method;
  const owner = ownerOf(method);
  const attachedTo = file.rules.attaches && info.owner ? owner : undefined;
  const beside = attachedTo ? methodsAmong(ownMember(attachedTo, info.name)) : [];
  const required = beside.find((other) => other.info.abstract && canOverride(method, other));
  if (required) return [required];
  const bases = info.implements ? typesOf(file, info.implements) : owner ? basesOf(owner) : [];
  return bases.flatMap((base) => {
    for (const ancestor of base.kind === "instance" ? ancestorsOf(base) : []) {
      const members = ancestor.kind === "instance" ? ownMember(ancestor.def, info.name) : undefined;
      const match = methodsAmong(members).find((other) => canOverride(method, other));
      if (match) return [match];
    }
    return [];
  });
}

/** The structural interfaces that require a method of this name and that the method's class satisfies. */
export function interfacesOf(method: Def, owner: Def): Def[] {
  return published(method.file, symbolKey.structuralMethod(method.info.name)).flatMap((candidate) =>
    candidate.kind === "definition" && candidate.def !== owner && satisfies(owner, candidate.def)
      ? [candidate.def]
      : [],
  );
}

function satisfies(type: Def, required: Def): boolean {
  return ancestorsOf(selfIn(required)).every((part) => {
    if (part.kind !== "instance") return part.kind === "library" && satisfiesLibrary(type, part);
    return part.def.file.memberNames(part.def).every((name) => {
      const offered = methodsAmong(findMember(selfIn(type), name));
      return methodsAmong(ownMember(part.def, name)).every((wanted) => offered.some((each) => sameShape(each, wanted)));
    });
  });
}

/** A library's interface is met by embedding it, or by having the methods that the language's rules list for it. */
function satisfiesLibrary(type: Def, required: LibraryValue): boolean {
  if (ancestorsOf(selfIn(type)).some((each) => each.kind === "library" && each.name === required.name)) return true;
  const names = Object.keys(libraryType(required)?.methods ?? {});
  return names.length > 0 && names.every((name) => findMember(selfIn(type), name));
}

export function methodsAmong(values: Value[] | undefined): Def[] {
  return (values ?? []).flatMap((value) =>
    value.kind === "definition" && value.def.info.kind === "method" ? [value.def] : [],
  );
}

function sameShape(a: Def, b: Def): boolean {
  return !a.info.shape || !b.info.shape || a.info.shape === b.info.shape;
}

function canOverride(method: Def, other: Def): boolean {
  if (other === method || other.info.neverOverrides || !sameShape(method, other)) return false;
  return !method.file.rules.overloads || sameParameters(method, other);
}
