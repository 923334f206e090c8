import type { Expr } from "./expr.ts";
import type { Op, Parameter, TermId, Traits } from "./facts.ts";
import { TermList } from "./term-list.ts";

/** Longer chains of local variables are cut, so that no file can overflow the stack. */
const MAX_DEPTH = 200;
/** A larger union says too little to be worth linking. */
const MAX_UNION = 32;

function hashOf(words: ArrayLike<number>, from: number, to: number): number {
  let key = 0;
  for (let i = from; i < to; i++) key = Math.imul((key ^ (key >>> 13)) + (words[i] as number), 0x5bd1e995);
  return key ^ (key >>> 15);
}

/** Turns expressions into a table in which equal expressions are one term. */
export class TermTable {
  readonly terms: TermList = new TermList([], new Int32Array(1024), new Int32Array(256), 0);
  /** The terms by their hashes. Where two collide, the later one takes the next free slot. */
  private slots = new Int32Array(512);
  /** The words of the terms that are being made, innermost last. */
  private readonly stack: number[] = [];
  private top = 0;
  private readonly atoms = new Map<string | number, number>();
  private readonly mark = Symbol();
  private depth = 0;

  constructor() {
    this.terms.append([this.atom("unknown"), this.atom("")], 0, 2);
  }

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
    const { terms } = this;
    const flat = new Set<TermId>();
    for (const id of ids) {
      if (terms.op(id) === "union") for (const each of terms.operands(id)) flat.add(each);
      else if (id !== 0) flat.add(id);
    }
    const known = [...flat];
    if (known.length > MAX_UNION && !known.every((id) => terms.op(id) === "def")) return 0;
    if (known.length < 2) return known[0] ?? 0;
    const from = this.begin("union", "");
    for (const id of known) this.stack[this.top++] = id;
    return this.store(from);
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

  private parameter({ name, type, initial, optional, byName, rest, keywords }: Parameter<Expr>): Parameter {
    const stored: Parameter = { name };
    if (type && this.add(type)) stored.type = this.add(type);
    if (initial && this.add(initial)) stored.initial = this.add(initial);
    if (optional || initial) stored.optional = true;
    if (byName) stored.byName = true;
    if (rest) stored.rest = true;
    if (keywords) stored.keywords = true;
    return stored;
  }

  private intern({ op, data, operands }: Expr): TermId {
    if (op === "unknown") return 0;
    if (op === "union") return this.union(operands.map(this.add));
    const from = this.begin(op, data);
    for (let i = 0; i < operands.length; i++) {
      const id = this.add(operands[i] as Expr);
      this.stack[this.top++] = id;
    }
    return this.store(from);
  }

  private begin(op: Op, data: string | number): number {
    this.stack[this.top++] = this.atom(op);
    this.stack[this.top++] = this.atom(data);
    return this.top - 2;
  }

  /** Takes a term off the stack. */
  private store(from: number): TermId {
    const { terms, stack, top } = this;
    this.top = from;
    if (2 * terms.length > this.slots.length) this.grow();
    const { slots } = this;
    let slot = hashOf(stack, from, top) & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      if (terms.is(slots[slot] as TermId, stack, from, top)) return slots[slot] as TermId;
    }
    slots[slot] = terms.append(stack, from, top);
    return slots[slot] as TermId;
  }

  private grow(): void {
    const { words, starts, length } = this.terms;
    const slots = new Int32Array(4 * this.slots.length);
    for (let id = 1; id < length; id++) {
      let slot = hashOf(words, starts[id] as number, starts[id + 1] as number) & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = id;
    }
    this.slots = slots;
  }

  private atom(value: string | number): number {
    const known = this.atoms.get(value);
    if (known !== undefined) return known;
    this.atoms.set(value, this.atoms.size);
    return this.terms.atoms.push(value) - 1;
  }
}
