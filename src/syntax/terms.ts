import type { Expr } from "./expr.ts";
import type { Parameter, Term, TermId, Traits } from "./facts.ts";

/** Longer chains of local variables are cut, so that no file can overflow the stack. */
const MAX_DEPTH = 200;
/** A larger union says too little to be worth linking. */
const MAX_UNION = 32;

/** Turns expressions into a table in which equal expressions are one term. */
export class TermTable {
  readonly terms: Term[] = [["unknown", ""]];
  /** By a hash of the term. Where two collide, the later one takes the next free number. */
  private readonly ids = new Map<number, TermId>();
  private readonly atoms = new Map<string | number, number>();
  private readonly mark = Symbol();
  private depth = 0;

  add = (expr: Expr): TermId => {
    if (expr.table === this.mark) return expr.id;
    if (this.depth > MAX_DEPTH) return 0;
    expr.table = this.mark;
    expr.id = 0;
    this.depth++;
    expr.id = expr.later ? this.add(expr.later()) : this.intern(expr);
    this.depth--;
    return expr.id;
  };

  union(ids: TermId[]): TermId {
    if (ids.length === 1) return ids[0] as TermId;
    const flat = ids.flatMap((id) => (this.terms[id]?.[0] === "union" ? (this.terms[id].slice(2) as TermId[]) : [id]));
    const known = [...new Set(flat)].filter((id) => id !== 0);
    const onlyDefinitions = known.every((id) => this.terms[id]?.[0] === "def");
    if (known.length > MAX_UNION && !onlyDefinitions) return 0;
    return known.length > 1 ? this.store(["union", "", ...known]) : (known[0] ?? 0);
  }

  /** Unset and false traits are left out, to keep the stored facts small. */
  traits(draft: Traits<Expr>): Traits {
    const { bases, parameters, value, owner, implements: base, texts, ...plain } = draft;
    const traits: Traits = Object.fromEntries(Object.entries(plain).filter(([, set]) => set));
    if (bases?.length) traits.bases = bases.map(this.add);
    if (parameters) traits.parameters = parameters.map((each) => this.parameter(each));
    if (value && this.add(value)) traits.value = this.add(value);
    if (owner) traits.owner = this.add(owner);
    if (base) traits.implements = this.add(base);
    if (texts) traits.texts = Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, this.add(text)]));
    return traits;
  }

  private parameter({ name, type, initial, optional, rest, keywords }: Parameter<Expr>): Parameter {
    const stored: Parameter = { name };
    if (type && this.add(type)) stored.type = this.add(type);
    if (initial && this.add(initial)) stored.initial = this.add(initial);
    if (optional || initial) stored.optional = true;
    if (rest) stored.rest = true;
    if (keywords) stored.keywords = true;
    return stored;
  }

  private intern({ op, data, operands }: Expr): TermId {
    if (op === "unknown") return 0;
    if (op === "union") return this.union(operands.map(this.add));
    const term: Term = [op, data];
    for (const operand of operands) term.push(this.add(operand));
    return this.store(term);
  }

  private store(term: Term): TermId {
    let key = this.atom(term[0]) * 0x10001 + this.atom(term[1]) * 31;
    for (let i = 2; i < term.length; i++) key = Math.imul(key ^ (key >>> 13), 0x5bd1e995) + (term[i] as TermId);
    for (key &= 0x3fffffff; ; key++) {
      const id = this.ids.get(key);
      if (id === undefined) break;
      const other = this.terms[id] as Term;
      if (other.length === term.length && other.every((part, i) => part === term[i])) return id;
    }
    this.ids.set(key, this.terms.length);
    return this.terms.push(term) - 1;
  }

  private atom(value: string | number): number {
    const known = this.atoms.get(value);
    if (known === undefined) this.atoms.set(value, this.atoms.size);
    return known ?? this.atoms.size - 1;
  }
}
