// Finds the code that hands an object to a library, which may then call any of its public methods.
import { append, ensure } from "../../graph/collections.ts";
import { callSite } from "../../link/calls.ts";
import { evaluate, open } from "../../link/evaluate.ts";
import type { Value } from "../../link/values.ts";
import type { StoredNode } from "../../store/nodes.ts";
import type { Code, CodeFile, Definition } from "./code.ts";

function libraryName(value: Value): string | undefined {
  if (value.kind === "libraryMember") return value.receiver.name;
  return value.kind === "library" ? value.name : undefined;
}

export class Escapes {
  private readonly code: Code;
  private readonly byFile = new Map<CodeFile, Map<Definition, StoredNode[]>>();

  constructor(code: Code) {
    this.code = code;
  }

  /** The code that passes an instance of a class, or of one below it, to a library or returns it as a library's type. */
  of(type: Definition): StoredNode[] {
    const { code } = this;
    const types = [type, ...code.subclasses(type)];
    const homes = types.flatMap(({ file }) => [file.path, ...(file.roots.loadedWith?.(file.path, code.project) ?? [])]);
    const paths = [...new Set(homes)].flatMap((path) => [
      path,
      ...code.store.links.filesLinkedWith(code.stored.get(path)?.n ?? 0, "dependents"),
    ]);
    const files = [...new Set(paths)].flatMap((path) => code.file(path) ?? []);
    const passing = files.flatMap((file) => types.flatMap((each) => this.passedIn(file).get(each) ?? []));
    const makers = types.flatMap(({ node }) => code.store.links.to(node.n).filter(({ kind }) => kind === "invokes"));
    const returning = makers.map(({ source }) => code.at(source)).filter((node) => this.returnsOutsideType(node));
    return [...new Set([...passing, ...returning])];
  }

  private returnsOutsideType(node: StoredNode): boolean {
    const definition = this.code.definition(node);
    if (!definition) return false;
    const def = this.code.defOf(definition);
    return evaluate(def.file, def.file.valueTerm(def)).some((value) => value.kind === "library" && !value.free);
  }

  private passedIn(file: CodeFile): Map<Definition, StoredNode[]> {
    const { code } = this;
    return ensure(this.byFile, file, () => {
      const found = new Map<Definition, StoredNode[]>();
      const linked = code.linkerFile(file);
      const mayCallMethods = (callee: Value): boolean => {
        const name = libraryName(callee);
        return name !== undefined && !file.testing.inertLibraries?.test(name);
      };
      for (const { kind, from, term } of linked.facts.references) {
        if (kind !== "call" || linked.facts.terms.op(term) !== "call") continue;
        linked.link.steps = 0;
        const site = callSite(linked, term);
        // A callee that is unknown may be a library's too.
        if (site.count === 0 || !open(evaluate(linked, site.callee)).every(mayCallMethods)) continue;
        for (let position = 0; position < site.count; position++) {
          for (const value of open(site.argument(position))) {
            const type =
              value.kind === "instance" || value.kind === "definition" ? code.definitionOf(value.def) : undefined;
            if (type?.entry.kind === "class") append(found, type, file.definitions[from]?.node ?? file.node);
          }
        }
      }
      return found;
    });
  }
}
