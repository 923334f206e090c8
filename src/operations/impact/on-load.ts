// Coverage shows that a function ran outside any test, but not for whom. This follows its callers back to the top-level code
// that started it, through the functions that also ran there.
import { append, ensure } from "../../graph/collections.ts";
import { fileId } from "../../graph/ids.ts";
import type { StoredNode } from "../../store/nodes.ts";
import { isFunction } from "../observe/hashes.ts";
import { UserFinder } from "../shared/neighbors.ts";
import type { Code } from "./code.ts";
import type { Observed } from "./observed.ts";
import type { Suite } from "./suite.ts";

interface Caller {
  node: StoredNode;
  sites: number[];
  /** It only names the class of a constructor. */
  isGuess?: true;
}

interface Origins {
  /** The files that call it when they are loaded, and the tests whose decorators do. */
  starts: StoredNode[];
  /** The callers that ran outside tests themselves. */
  callers: Caller[];
}

export class OnLoad {
  private readonly code: Code;
  private readonly suite: Suite;
  private readonly observed: Observed;
  private readonly bodyLines = new Map<string, number[]>();

  constructor(code: Code, suite: Suite, observed: Observed) {
    this.code = code;
    this.suite = suite;
    this.observed = observed;
  }

  /** The files and tests for which any of the functions ran on load, and the functions whose runs no edge explains. */
  explain(functions: StoredNode[]): { starts: StoredNode[]; unexplained: Set<StoredNode> } {
    const [reached, starts, callees] = [new Set(functions), new Set<StoredNode>(), new Map<StoredNode, StoredNode[]>()];
    const unexplained = new Set<StoredNode>();
    for (const node of reached) {
      const origins = this.originsOf(node);
      if (!origins) unexplained.add(node);
      for (const start of origins?.starts ?? []) starts.add(start);
      for (const caller of origins?.callers ?? []) {
        reached.add(caller.node);
        if (!caller.isGuess) append(callees, caller.node, node);
      }
    }
    for (const node of unexplained) for (const callee of callees.get(node) ?? []) unexplained.add(callee);
    return { starts: [...starts], unexplained };
  }

  private originsOf(node: StoredNode): Origins | undefined {
    const { code, suite, observed } = this;
    const origins: Origins = { starts: [], callers: [] };
    for (const each of this.callersOf(node)) {
      const { node: caller, sites } = each;
      // A request comes from anywhere.
      if (caller.kind === "route") return undefined;
      if (caller === node || !code.stored.has(caller.path)) continue;
      if (!isFunction(caller) || this.isInHeader(caller, sites))
        origins.starts.push(suite.has(caller) ? caller : (code.node(fileId(caller.path)) as StoredNode));
      const mayHaveRun = observed.ranOutside(caller) || observed.runsCovering(caller).length === 0;
      if (isFunction(caller) && !suite.has(caller) && mayHaveRun) origins.callers.push(each);
    }
    return origins.starts.length + origins.callers.length > 0 || !observed.ranOutside(node) ? origins : undefined;
  }

  private callersOf(node: StoredNode): Caller[] {
    const { code } = this;
    const finder = new UserFinder(code.store);
    const definition = code.definition(node);
    const owner = definition && code.owner(definition);
    const named = [
      ...finder.dependents(node).flatMap(({ edge }) => (edge.kind === "overrides" ? [] : [edge])),
      ...finder.possible(node),
    ].flatMap(({ from, sites = [] }) => {
      const caller = code.node(from);
      return caller ? [{ node: caller, sites }] : [];
    });
    if (owner && isFunction(owner.node)) return [...named, { node: owner.node, sites: [] }];
    // A class may be passed on, and constructed where no edge shows it.
    const types = owner && definition.entry.isConstructor ? [owner, ...code.subclasses(owner)] : [];
    const passing = types.flatMap((type) => code.edgesTo(type.node).map(({ source }) => code.at(source)));
    return [...named, ...passing.filter(isFunction).map((each) => ({ node: each, sites: [], isGuess: true as const }))];
  }

  /** Decorators and default values run when a function is declared. Without the file's text, any line may be one of those. */
  private isInHeader(node: StoredNode, sites: number[]): boolean {
    const definition = this.code.definition(node);
    if (!definition) return false;
    const lines = ensure(this.bodyLines, node.path, () => {
      const text = this.code.text(node.path);
      return definition.file.definitions.map(({ entry: { lines, span, body } }) =>
        text !== undefined && body ? lines[0] + text.slice(span[0], body[0]).split("\n").length - 1 : Infinity,
      );
    });
    const isLocal = definition.parent !== undefined && isFunction(definition.parent.node);
    return !isLocal && sites.some((line) => line < (lines[definition.index] ?? Infinity));
  }
}
