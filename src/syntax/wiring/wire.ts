// Collects what frameworks report of one file.
import { ensure } from "../../graph/collections.ts";
import type { Draft } from "../builder.ts";
import { type Expr, expr, parameter, UNKNOWN } from "../expr.ts";
import type { TermId } from "../facts.ts";
import type { TermTable } from "../terms.ts";
import { type ClientOptions, Clients } from "./clients.ts";
import { Expression } from "./expression.ts";
import { type EdgeFact, HOLE, type RequestFact, type Slot, type Wiring } from "./facts.ts";
import type { FileView } from "./file.ts";
import { type RouterOptions, Routers } from "./routers.ts";

/** A string, or pieces that are put together. */
export type Text = Expression | Constant | string | undefined | readonly Text[];

/** The string that a variable in any file holds, or else `otherwise`. */
export interface Constant {
  value: Expr;
  otherwise: string;
}

/** An expression that holds a router or a client, or a slot that the framework has made. */
export type Holder = Expression | Slot;

const MAX_TEXT = 400;

export class Wire {
  readonly file: FileView;
  readonly terms: TermTable;
  readonly wiring: Wiring = { objects: [], flows: [], mounts: [], routes: [], requests: [], forwards: [], edges: [] };
  /** The expressions that are known to hold a router or a client. What becomes of them is followed. */
  readonly tracked = new Set<Expression>();
  /** The requests by name, by the expression that gives the URL. */
  readonly namedRequests = new Map<Expression, RequestFact<Slot, TermId>>();
  /** The functions that put a parameter into a request's URL. */
  readonly forwarders = new Set<Draft>();
  private readonly slots = new Map<Expression, Slot>();
  private locals = 0;

  constructor(file: FileView, terms: TermTable) {
    this.file = file;
    this.terms = terms;
  }

  routers(options: RouterOptions): Routers {
    return new Routers(this, options);
  }

  clients(options: ClientOptions): Clients {
    return new Clients(this, options);
  }

  /** An edge from the definition around `at` to what `to` names; with `type`, only if that value has such a type. */
  edge(at: Expression, kind: EdgeFact["kind"], to: Expr, type?: [of: Expr, matches: RegExp]): void {
    const guard = type && { of: this.terms.add(type[0]), matches: type[1].source };
    this.wiring.edges.push({ ...this.site(at), kind, to: this.terms.add(to), type: guard });
  }

  /** A use of a route by its name, as in `url_for("home")`. Report it before a request that takes it as its URL. */
  namedRoute(at: Expression, name: Text, method?: string): void {
    const request = { framework: "", ...this.site(at), name: this.text(name), method: this.optionalText(method) };
    this.namedRequests.set(at, request);
    this.wiring.requests.push(request);
  }

  site(at: Expression): { from: number; line: number } {
    return { from: at.definition?.index ?? -1, line: (at.nameNode ?? at.node).line };
  }

  newSlot(): Slot {
    return { local: this.locals++ };
  }

  /** The slot of a module, a class, a variable, or what a function returns. */
  slotOfValue(value: Expr): Slot {
    return { value: this.terms.add(value) };
  }

  slot(holder: Holder): Slot {
    if (!(holder instanceof Expression)) return holder;
    const { held } = holder;
    this.tracked.add(held);
    const bound = this.file.variables.parameterOf(held);
    if (bound) return this.parameterSlot(bound.function, bound.position);
    return ensure(this.slots, held, () => {
      const isName = held.form?.kind === "name" || held.form?.kind === "member";
      if (isName || (held.isCall && held.value.op === "import")) return this.slotOfValue(held.value);
      const to = this.newSlot();
      if (held.isCall)
        this.wiring.flows.push({ from: this.slotOfValue(this.file.values.calleeOf(held)), to, result: true });
      return to;
    });
  }

  /** The slot of a parameter of a function that is written in place, or named. */
  parameterSlot(callback: Expression, position: number): Slot {
    const { held } = callback;
    const named = held.function ? this.definedBy(held)?.value : held.value;
    if (named) return { parameterOf: this.terms.add(named), position };
    const name = held.parameters[position];
    return name ? ensure(this.slots, name, () => this.newSlot()) : this.newSlot();
  }

  /** Says that `to` holds whatever `from` does. */
  flow(from: Holder, to: Holder): void {
    this.wiring.flows.push({ from: this.slot(from), to: this.slot(to) });
  }

  /** The definition that a function is, unless it is anonymous. */
  definedBy({ node }: Expression): Draft | undefined {
    const body = node.field("body") ?? node.children.at(-1) ?? node;
    const draft = this.file.definitionAt(body.start);
    const start = draft?.entry.kind === "class" ? undefined : draft?.entry.body?.[0];
    return start !== undefined && start >= node.start && start < node.end && start <= body.start + 8
      ? draft
      : undefined;
  }

  optionalText(text: Text): TermId | undefined {
    return text === undefined ? undefined : this.text(text);
  }

  text(text: Text): TermId {
    return this.terms.add(this.textExpr(text));
  }

  /** What this file shows of a string. The linker fills its holes from constants in other files. */
  textExpr(text: Text): Expr {
    const holes: Expr[] = [];
    const write = (piece: Text): string => {
      if (piece === undefined || typeof piece === "string") return piece?.replaceAll(HOLE, "") ?? "";
      if ("otherwise" in piece) {
        holes.push(piece.value);
        return `${HOLE}=${piece.otherwise}${HOLE}`;
      }
      if (!(piece instanceof Expression)) return piece.map(write).join("");
      const parts = piece.template.map((part) => {
        if (typeof part === "string") return write(part);
        holes.push(this.holeValue(part));
        return HOLE + part.name.replace(/\W/g, "") + HOLE;
      });
      return parts.join("");
    };
    const data = write(text);
    return data.length > MAX_TEXT ? expr("text", HOLE + HOLE, [UNKNOWN]) : expr("text", data, holes);
  }

  private holeValue(part: Expression): Expr {
    const bound = this.file.variables.parameterOf(part);
    if (!bound) return part.form?.kind === "name" || part.form?.kind === "member" ? part.value : UNKNOWN;
    const owner = this.definedBy(bound.function);
    return owner ? parameter(owner.value, bound.position) : UNKNOWN;
  }
}
