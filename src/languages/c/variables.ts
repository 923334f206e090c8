// What a variable's declaration says that its value does not, since a pointer counts as what it points to: whether it is an
// object, whose class's operators apply, and whether it is `const`, which picks among methods.
import type { SyntaxNode } from "../../syntax/tree.ts";
import { type Declarator, isConst } from "./types.ts";

export interface Holding {
  /** It is certain to be no pointer and no built-in type. */
  isObject?: boolean;
  /** Of a pointer, what it points to. */
  isConst?: boolean;
  isText?: boolean;
}

const CLASS_TYPE = /^(type_identifier|qualified_identifier|template_type)$/;

export class Variables {
  /** The function that is being read is a `const` method. */
  inConstMethod = false;
  private readonly fields = new Map<string, Holding>();
  private locals = new Map<string, Holding>();

  inFunction<T>(read: () => T): T {
    const { locals, inConstMethod } = this;
    this.locals = new Map(locals);
    const result = read();
    Object.assign(this, { locals, inConstMethod });
    return result;
  }

  note(declaration: SyntaxNode, { name, pointer, dimensions, functionPointer }: Declarator): void {
    const type = declaration.field("type");
    const isIndirect = pointer || dimensions > 0 || functionPointer;
    (declaration.type === "field_declaration" ? this.fields : this.locals).set(name?.text ?? "", {
      isObject: !isIndirect && CLASS_TYPE.test(type?.type ?? ""),
      isConst: isConst(declaration),
      isText: isIndirect && type?.text === "char",
    });
  }

  /** `byPointer` says that the expression stands before `->`. Without a node, it is the implicit `this`. */
  holding(node: SyntaxNode | undefined, byPointer = false): Holding {
    switch (node?.type) {
      case undefined:
      case "this":
        return { isConst: this.inConstMethod };
      case "identifier": {
        const field = this.fields.get(node.text);
        return (
          this.locals.get(node.text) ?? { ...field, isConst: field?.isConst || (this.inConstMethod && !byPointer) }
        );
      }
      case "field_expression":
        return { isConst: !byPointer && this.receiver(node).isConst };
      case "parenthesized_expression":
        return node.parts[0] ? this.holding(node.parts[0], byPointer) : {};
      case "pointer_expression":
        return node.child("*")
          ? { isConst: this.holding(node.parts[0], true).isConst, isObject: node.parts[0]?.type === "this" }
          : {};
      case "subscript_expression": {
        // An element may be a pointer, unless it takes a subscript itself.
        const { isObject, isConst } = this.holding(node.parts[0]);
        return { isObject: isObject && node.parent?.type === "subscript_expression", isConst: isConst && !byPointer };
      }
      case "binary_expression": {
        let first = node;
        while (first.type === "binary_expression" && first.child("<<"))
          first = first.field("left") ?? (first.children[0] as SyntaxNode);
        return first === node ? {} : { isObject: this.holding(first).isObject };
      }
      default:
        return {};
    }
  }

  /** What a method is called on, given the callee. */
  receiver(callee: SyntaxNode): Holding {
    const isMember = callee.type === "field_expression";
    return this.holding(isMember ? callee.field("argument") : undefined, callee.child("->") !== undefined);
  }
}
