// Finds again what the extractor made of a piece of syntax, so that a framework can hand it to the linker.
import type { Builder, DraftReference } from "../builder.ts";
import { call, type Expr, expr, member, UNKNOWN } from "../expr.ts";
import type { SyntaxNode } from "../tree.ts";
import type { Expression } from "./expression.ts";

export class Values {
  private readonly builder: Builder;
  private byNode: Map<SyntaxNode | undefined, DraftReference> | undefined;

  constructor(builder: Builder) {
    this.builder = builder;
  }

  of(expression: Expression): Expr {
    const reported = this.reported(expression);
    if (expression.isCall) return reported ?? call(this.calleeOf(expression));
    if (reported && reported.op !== "call") return reported;
    return this.operandOf(expression) ?? this.named(expression);
  }

  calleeOf(call: Expression): Expr {
    const reported = this.reported(call);
    if (reported?.op === "call") return reported.operands[0] ?? UNKNOWN;
    return call.callee?.isCall ? call.callee.value : (reported ?? this.named(call));
  }

  private reported({ node, nameNode, callee }: Expression): Expr | undefined {
    // A call of a call is reported at the inner one, and later than that.
    if (!this.byNode) {
      const { references } = this.builder;
      this.byNode = new Map();
      for (let i = references.length - 1; i >= 0; i--) {
        const each = references[i] as DraftReference;
        if (each.node) this.byNode.set(each.node, each);
      }
    }
    const { byNode } = this;
    return (byNode.get(nameNode) ?? byNode.get(node) ?? (callee?.isCall ? undefined : byNode.get(callee?.node)))?.value;
  }

  /** An extractor need not report a local variable, but the call that takes it has its value. */
  private operandOf(expression: Expression): Expr | undefined {
    const [around] = expression.callsAround;
    const reported = around && this.reported(around);
    if (around?.form?.kind !== "call" || reported?.op !== "call") return undefined;
    const [callee, ...args] = reported.operands;
    if (around.callee === expression) return callee;
    const method = callee?.op === "instance" ? callee.operands[0] : callee;
    if (around.receiver === expression) return method?.op === "member" ? method.operands[0] : undefined;
    return args[around.form.args.findIndex(({ node }) => expression.file.of(node) === expression)];
  }

  /** The values of annotations, which many extractors skip, can only name what a file's top level sees. */
  private named({ name, receiver, definition }: Expression): Expr {
    if (!name) return UNKNOWN;
    if (receiver) return member(receiver.value, name);
    return expr("name", name, [(definition?.scope ?? this.builder.file).value]);
  }
}
