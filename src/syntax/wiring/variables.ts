// What a variable was given within one file. The linker knows types; a framework needs the very string or router.
import { append, ensure } from "../../graph/collections.ts";
import type { SyntaxNode } from "../tree.ts";
import type { AssignmentForm } from "./dialect.ts";
import type { Expression } from "./expression.ts";
import type { FileView } from "./file.ts";

interface Assignment {
  node: SyntaxNode;
  value: SyntaxNode;
}

export interface BoundParameter {
  function: Expression;
  position: number;
}

const BLOCK = /block$|body$|^statement_list$|^compound_statement$|^declaration_list$/;

const encloses = (outer: SyntaxNode, inner: SyntaxNode): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

export class Variables {
  private readonly file: FileView;
  /** By the function that holds them, then by the target's text. Fields belong to no function. */
  private assigned: Map<SyntaxNode | undefined, Map<string, Assignment[]>> | undefined;

  constructor(file: FileView) {
    this.file = file;
  }

  formsOf(node: SyntaxNode): AssignmentForm[] {
    return this.file.dialect.assignments[node.type]?.(node) ?? [];
  }

  functionAround(node: SyntaxNode): SyntaxNode | undefined {
    let outer = node.parent;
    while (outer && !this.file.dialect.functions[outer.type]) outer = outer.parent;
    return outer;
  }

  /** One step from a variable, a field or a map's entry to what it was given. */
  heldBy(expression: Expression): Expression | undefined {
    const { form, node, receiver, name } = expression;
    if (form?.kind === "name") {
      const bound = this.lookUp(node);
      return bound && "value" in bound ? this.file.of(bound.value) : undefined;
    }
    if (form?.kind !== "member") return undefined;
    if (receiver?.held.form?.kind === "map") return receiver.option(name);
    const all = this.index().get(undefined)?.get(node.text) ?? [];
    const typeAt = ({ start }: SyntaxNode): unknown => this.file.definitionAt(start)?.parent;
    const own = all.length > 1 ? all.filter((each) => typeAt(each.node) === typeAt(node)) : all;
    const given = own.findLast((each) => each.node.end <= node.start) ?? own[0];
    return given && !encloses(given.node, node) ? this.file.of(given.value) : undefined;
  }

  parameterOf({ form, node }: Expression): BoundParameter | undefined {
    const bound = form?.kind === "name" ? this.lookUp(node) : undefined;
    return bound && "position" in bound ? bound : undefined;
  }

  private lookUp(use: SyntaxNode): Assignment | BoundParameter | undefined {
    const name = use.text;
    const innermost = this.functionAround(use);
    for (let scope = innermost; ; scope = this.functionAround(scope)) {
      const all = this.index().get(scope)?.get(name) ?? [];
      const sees = ({ node }: Assignment): boolean => encloses(blockAround(node), use);
      const before = all.findLast((each) => each.node.end <= use.start && sees(each));
      if (before) return before;
      const owner = scope && this.file.of(scope);
      const position = owner?.function?.parameters.findIndex((each) => each.name.text === name) ?? -1;
      if (owner && position >= 0) return { function: owner, position };
      // Outside its own function, the order of statements says nothing. Inside it, a branch may have run.
      const other =
        scope === innermost || scope
          ? all.findLast((each) => each.node.end <= use.start && (scope || !this.isField(each)))
          : undefined;
      const given = other ?? all.find((each) => !encloses(each.node, use) && scope !== innermost && sees(each));
      if (given || !scope) return given;
    }
  }

  private isField({ node }: Assignment): boolean {
    return this.file.definitionAt(node.start)?.parent !== undefined;
  }

  private index(): Map<SyntaxNode | undefined, Map<string, Assignment[]>> {
    if (this.assigned) return this.assigned;
    this.assigned = new Map();
    for (const node of this.file.assignmentNodes) {
      for (const { target, value } of this.formsOf(node)) {
        if (!target) continue;
        const isName = this.file.of(target).form?.kind === "name";
        const names = ensure(this.assigned, isName ? this.functionAround(node) : undefined, () => new Map());
        append(names, target.text, { node, value });
      }
    }
    return this.assigned;
  }
}

function blockAround(node: SyntaxNode): SyntaxNode {
  let outer = node.parent ?? node;
  while (outer.parent && !BLOCK.test(outer.type)) outer = outer.parent;
  return outer;
}
