// Finds the code that hands an object to a library, or takes a module as a value. Any of their members may then be called.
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
  private readonly modules = new Map<CodeFile, Map<string, StoredNode[]>>();
  private readonly surroundings = new Map<CodeFile, CodeFile[]>();
  private readonly byFile = new Map<CodeFile, Map<Definition, StoredNode[]>>();

  constructor(code: Code) {
    this.code = code;
  }

  /** The code that passes an instance of a class, or of one below it, to a library or returns it as a library's type. */
  of(type: Definition): StoredNode[] {
    const { code } = this;
    const types = [type, ...code.subclasses(type)];
    const passing = types.flatMap((each) =>
      this.inSightOf(each.file).flatMap((file) => this.passedIn(file).get(each) ?? []),
    );
    const makers = types.flatMap(({ node }) => code.store.links.to(node.n).filter(({ kind }) => kind === "invokes"));
    const returning = makers.map(({ source }) => code.at(source)).filter((node) => this.returnsOutsideType(node));
    return [...new Set([...passing, ...returning])];
  }

  /** The code that uses a module as a whole, as in `handlers[name]`. */
  ofModule(module: CodeFile): StoredNode[] {
    const { code } = this;
    const importers = code.edgesTo(module.node).flatMap(({ source }) => code.file(code.at(source).path) ?? []);
    return [...new Set([...new Set(importers)].flatMap((file) => this.modulesIn(file).get(module.path) ?? []))];
  }

  private inSightOf(home: CodeFile): CodeFile[] {
    const { code } = this;
    return ensure(this.surroundings, home, () => {
      const paths = code
        .loadedWith(home)
        .flatMap(({ n, path }) => [path, ...code.store.links.filesLinkedWith(n, "dependents")]);
      return [...new Set(paths)].flatMap((path) => code.file(path) ?? []);
    });
  }

  private modulesIn(file: CodeFile): Map<string, StoredNode[]> {
    return ensure(this.modules, file, () => {
      const found = new Map<string, StoredNode[]>();
      const linked = this.code.linkerFile(file);
      const { references, terms } = linked.facts;
      const members = new Set(
        references.flatMap(({ term, line }) => {
          const named = terms.op(term) === "call" ? terms.operand(term) : term;
          return terms.op(named) === "member" ? [`${line} ${terms.operand(named)}`] : [];
        }),
      );
      for (const { kind, from, term, line } of references) {
        const op = terms.op(term);
        if (kind !== "use" || (op !== "name" && op !== "import") || members.has(`${line} ${term}`)) continue;
        linked.link.steps = 0;
        for (const value of evaluate(linked, term)) {
          if (value.kind === "scope" && value.index === value.file.facts.exports)
            append(found, value.file.path, file.definitions[from]?.node ?? file.node);
        }
      }
      return found;
    });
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
