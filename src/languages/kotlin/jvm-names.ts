// The names under which Java sees Kotlin's definitions, where they differ from Kotlin's own.
import type { Builder, Draft } from "../../syntax/builder.ts";
import { instance } from "../../syntax/expr.ts";
import { qualified } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { accessorNames, capitalised } from "../java/accessors.ts";

/** Stands for the class that is named after the file, until the linker knows the path. */
const FILE_CLASS = "file:";

/** The name that `@JvmName` gives, with the target `file:`, `get:`, `set:` or none. */
function givenName(annotations: SyntaxNode[], target: string): string | undefined {
  const pattern = new RegExp(String.raw`^@${target}(?:kotlin\.jvm\.)?JvmName\s*\(\s*(?:name\s*=\s*)?"([\w$]+)"`);
  return annotations.flatMap((each) => pattern.exec(each.text)?.[1] ?? [])[0];
}

/** The other names of a function or property. */
export function jvmNames({ entry }: Draft, node: SyntaxNode): string[] {
  const annotations = node.child("modifiers")?.childrenOf("annotation") ?? [];
  if (entry.kind !== "variable") return [givenName(annotations, "") ?? []].flat();
  const { getter, setter } = accessorNames(entry.name, true);
  const reads = givenName(annotations, "get:") ?? getter;
  return node.child("var") ? [reads, givenName(annotations, "set:") ?? setter] : [reads];
}

export function addInstanceField(builder: Builder, object: Draft): void {
  builder.addMember(object, "INSTANCE", instance(object.value));
}

/** Publishes the class that holds a file's top-level functions and properties. */
export function publishFileClass(builder: Builder, root: SyntaxNode, packageName: string): void {
  const nodes = new Map(root.children.map((each) => [each.start, each]));
  const drafts = builder.drafts.filter(({ parent, entry }) => !parent && entry.kind !== "class");
  if (drafts.length === 0) return;
  const members = builder.newScope();
  for (const draft of drafts) {
    const node = nodes.get(draft.entry.span[0]);
    for (const name of [draft.entry.name, ...(node ? jvmNames(draft, node) : [])]) members.bind(name, draft.value);
  }
  const name = givenName(root.childrenOf("file_annotation"), "file:") ?? FILE_CLASS;
  builder.publish(qualified(packageName, name), members.value);
}

/** `string-utils.kt` becomes `String_utilsKt`. */
export function nameFileClass(name: string, path: string): string {
  if (!name.endsWith(FILE_CLASS)) return name;
  const stem = path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf(".")).replace(/[^\p{L}\p{N}]/gu, "_");
  return `${name.slice(0, -FILE_CLASS.length)}${capitalised(stem)}Kt`;
}
