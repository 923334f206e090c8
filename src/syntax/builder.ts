import { append } from "../graph/collections.ts";
import type { DefinitionKind } from "../graph/types.ts";
import { commentsAbove, oneLine } from "./docs.ts";
import { deferred, type Expr, expr, union } from "./expr.ts";
import { CONSTRUCTOR, type ReferenceKind, symbolKey, type Traits } from "./facts.ts";
import { type Assignment, type Branch, Locals } from "./locals.ts";
import type { OutlineEntry } from "./outline.ts";
import type { ResourceUse } from "./templates/views.ts";
import type { SyntaxNode } from "./tree.ts";

/** A stored scope while its file is being read. */
export class DraftScope {
  readonly bindings = new Map<string, Expr[]>();
  readonly opens: Expr[] = [];
  /** The scope as a value, whose members are its bindings. */
  readonly value: Expr;
  readonly index: number;
  readonly key: string;
  readonly parent: DraftScope | undefined;

  constructor(index: number, key: string, parent?: DraftScope) {
    this.index = index;
    this.key = key;
    this.parent = parent;
    this.value = expr("scope", index);
  }

  /** A name that is bound more than once can hold any of the values. */
  bind(name: string, value: Expr): void {
    append(this.bindings, name, value);
  }
}

/** A definition while its file is being read. The extractor fills in `traits` as it learns them. */
export interface Draft {
  readonly index: number;
  /** The definition as a value. */
  readonly value: Expr;
  readonly parent: Draft | undefined;
  readonly entry: OutlineEntry;
  readonly traits: Traits<Expr>;
  /** The stored scope that it stands in. */
  readonly scope: DraftScope;
  members?: DraftScope;
}

export interface DefinitionSpec {
  name: string;
  kind: DefinitionKind;
  /** The whole definition. */
  node: SyntaxNode;
  /** The first decorator, where the grammar puts decorators before `node` and not inside it. */
  first?: SyntaxNode;
  nameNode?: SyntaxNode;
  body?: SyntaxNode;
  /** Goes before the name in the ID: the type of a method that is defined outside it. */
  qualifier?: string;
  /** By default, the text from the start of `node` to the body. */
  signature?: string;
  /** By default, the comments above. */
  doc?: string;
  decorators?: string[];
  public?: boolean;
  traits?: Traits<Expr>;
}

/** `class` is a Python class body, whose names the functions inside it cannot see. */
type BlockKind = "function" | "block" | "class";

interface Block {
  parent: Block | undefined;
  kind: BlockKind;
  /** The nearest stored scope. A block without locals is that scope. */
  scope: DraftScope;
  locals: Locals | undefined;
}

export interface DraftReference {
  kind: ReferenceKind;
  from: number;
  value: Expr;
  line: number;
  node?: SyntaxNode;
}

/** Collects one file's facts. An extractor walks the tree in evaluation order and reports what it sees. */
export class Builder {
  readonly drafts: Draft[] = [];
  readonly scopes: DraftScope[] = [];
  readonly symbols = new Map<string, Expr[]>();
  readonly references: DraftReference[] = [];
  readonly resources: ResourceUse[] = [];
  readonly file: DraftScope;
  /** The scope that importers see. */
  exports: DraftScope;
  /** The file's documentation. By default, its opening comment. */
  doc: string | undefined;
  /** The definition that is being read. */
  current: Draft | undefined;
  private innermost: Block;
  private openBranch: Branch = { end: Infinity };
  private tick = 0;
  private readonly counts = new Map<string, number>();

  constructor() {
    this.file = this.newScope();
    this.exports = this.file;
    this.innermost = { parent: undefined, kind: "block", scope: this.file, locals: undefined };
  }

  /** Adds a node under the current definition. It is not bound to its name: see `bind`, `addMember` and `publish`. */
  define(spec: DefinitionSpec): Draft {
    const { name, node, body, nameNode, first = node } = spec;
    const parent = this.current;
    const dotted = [parent?.entry.localId, spec.qualifier, name].filter(Boolean).join(".");
    const count = this.count(dotted);
    const end = lastCodeOffset(node);
    const entry: OutlineEntry = {
      name,
      localId: count > 1 ? `${dotted}#${count}` : dotted,
      kind: spec.kind,
      parent: parent?.index ?? -1,
      lines: [first.line, node.source.lineAt(Math.max(first.start, end - 1))],
      span: [first.start, end],
      nameSpan: nameNode && [nameNode.start, nameNode.end],
      body: body && [body.start, Math.max(body.start, Math.min(body.end, end))],
      signature: oneLine(spec.signature ?? node.source.text.slice(node.start, body?.start ?? end)),
      doc: spec.doc ?? commentsAbove(first),
      decorators: spec.decorators ?? [],
      public: spec.public ?? true,
      hash: "",
    };
    const index = this.drafts.length;
    const { scope } = this;
    const draft: Draft = { index, value: expr("def", index), parent, entry, scope, traits: spec.traits ?? {} };
    this.drafts.push(draft);
    return draft;
  }

  /** Reads code as part of a definition. It opens no scope. */
  inside<T>(draft: Draft | undefined, read: () => T): T {
    const outer = this.current;
    this.current = draft;
    const result = read();
    this.current = outer;
    return result;
  }

  addMember(owner: Draft, name: string, value: Expr): void {
    owner.members ??= this.inside(owner, () => this.newScope());
    owner.members.bind(name, value);
  }

  addConstructor(owner: Draft, method: Draft): void {
    this.addMember(owner, CONSTRUCTOR, method.value);
    method.traits.neverOverrides = true;
  }

  /** Makes a definition a member of a type that may lie in another file. `typeName` is the type's simple name. */
  attach(draft: Draft, type: Expr, typeName: string, name: string = draft.entry.name): void {
    draft.traits.owner = type;
    this.publish(symbolKey.attachedMember(typeName, name), draft.value);
  }

  /** Gives a base to a type that may lie in another file. */
  attachBase(type: Expr, typeName: string, base: Expr, node: SyntaxNode): void {
    const link = expr("extends", "", [type, base]);
    this.publish(symbolKey.attachedBases(typeName), link);
    this.refer("inherit", link, node);
  }

  /** Adds a dotted, fully qualified name to the repository-wide symbol table. */
  publish(name: string, value: Expr): void {
    append(this.symbols, name, value);
  }

  /** A scope for an object literal or a module's exports. With a parent, names can be looked up from it. */
  newScope(parent?: DraftScope): DraftScope {
    const owner = `{${this.current?.entry.localId ?? ""}}`;
    const scope = new DraftScope(this.scopes.length, `${owner}${this.count(owner)}`, parent);
    this.scopes.push(scope);
    return scope;
  }

  /** The nearest stored scope. */
  get scope(): DraftScope {
    return this.innermost.scope;
  }

  /** Reads a namespace or a class body, whose names the linker resolves. The members of `opens` are in scope. */
  within<T>(opens: Expr[], read: (scope: DraftScope) => T): T {
    const scope = this.newScope(this.scope);
    scope.opens.push(...opens);
    return this.enter({ parent: this.innermost, kind: "block", scope, locals: undefined }, () => read(scope));
  }

  /** Reads code that has local variables of its own. */
  block<T>(kind: BlockKind, read: () => T): T {
    return this.enter({ parent: this.innermost, kind, scope: this.scope, locals: new Locals() }, read);
  }

  /** Reads code that may not run, so that its assignments add to the earlier ones and do not replace them. */
  branch<T>(read: () => T): T {
    const outer = this.openBranch;
    const branch: Branch = { end: Infinity };
    this.openBranch = branch;
    const result = read();
    branch.end = ++this.tick;
    this.openBranch = outer;
    return result;
  }

  /** Binds a name in the innermost scope, or with `hoist` in the innermost function. */
  bind(name: string, value: Expr, hoist = false): void {
    let block = this.innermost;
    while (hoist && block.locals && block.kind === "block" && block.parent) block = block.parent;
    this.record(block, name, value, "assigned");
  }

  /** Binds a name to a declared type, which assignments do not change. */
  declare(name: string, type: Expr): void {
    this.record(this.innermost, name, type, "declared");
  }

  /** Assigns to a local variable of any enclosing block. False if there is none of that name. */
  assign(name: string, value: Expr): boolean {
    const block = this.holderOf(name);
    if (block) this.record(block, name, value, "assigned");
    return block !== undefined;
  }

  /** Gives a local variable a type until the current branch ends. */
  narrow(name: string, type: Expr): void {
    const block = this.holderOf(name);
    if (block) this.record(block, name, type, "narrowed");
  }

  isLocal(name: string): boolean {
    return this.holderOf(name) !== undefined;
  }

  /** The value of a name at this point. */
  name(name: string): Expr {
    const start = this.innermost;
    const tick = this.tick;
    return deferred(() => {
      let inClosure = false;
      for (let block: Block | undefined = start; block; block = block.parent) {
        if (!block.locals && block.scope.bindings.has(name)) break;
        const hidden = block.kind === "class" && inClosure;
        if (block.locals?.has(name) && !hidden) return block.locals.valueAt(name, tick, inClosure);
        inClosure ||= block.kind === "function";
      }
      return expr("name", name, [start.scope.value]);
    });
  }

  /** Records a call, made with `call(...)`, at the line of `node`. */
  invoke(call: Expr, node: SyntaxNode): Expr {
    return this.refer("call", call, node);
  }

  /** Records any other use of a name or member. */
  use(value: Expr, node: SyntaxNode): Expr {
    return this.refer("use", value, node);
  }

  /** Records an import of a module, or of a member that may be a module or a definition in another file. */
  imports(value: Expr, node: SyntaxNode): Expr {
    return this.refer("import", value, node);
  }

  /** Records `object.name = value`, for `Rules.infersParameters`. */
  assigns(object: Expr, name: string, value: Expr): void {
    this.references.push({ kind: "assign", from: -1, value: expr("assign", name, [object, value]), line: 0 });
  }

  /** Adds to what a definition returns or holds. */
  yields(draft: Draft, value: Expr): void {
    const { value: before } = draft.traits;
    draft.traits.value = union(
      before?.op === "union" ? [...before.operands, value] : before ? [before, value] : [value],
    );
  }

  private refer(kind: ReferenceKind, value: Expr, node: SyntaxNode): Expr {
    this.references.push({ kind, from: this.current?.index ?? -1, value, line: node.line, node });
    return value;
  }

  private holderOf(name: string): Block | undefined {
    for (let block: Block | undefined = this.innermost; block; block = block.parent) {
      if (block.locals?.has(name) && (block.kind !== "class" || block === this.innermost)) return block;
    }
    return undefined;
  }

  private record(block: Block, name: string, value: Expr, kind: Assignment["kind"]): void {
    if (block.locals) block.locals.add(name, { value, tick: ++this.tick, branch: this.openBranch, kind });
    else block.scope.bind(name, value);
  }

  private enter<T>(block: Block, read: () => T): T {
    this.innermost = block;
    const result = block.kind === "function" ? this.branch(read) : read();
    this.innermost = block.parent ?? block;
    return result;
  }

  private count(key: string): number {
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    return count;
  }
}

/** Where a node's last token ends. Some grammars let a node take in the comments and the line end after it. */
function lastCodeOffset(node: SyntaxNode): number {
  const last = node.children.findLast((child) => !child.isComment && child.end > child.start && child.type !== "\n");
  const hasHiddenTail = node.end > (node.children.at(-1)?.end ?? 0) && node.source.text[node.end - 1] !== "\n";
  return last && !hasHiddenTail ? lastCodeOffset(last) : node.end;
}
