// A file's terms in two flat arrays. As objects they would be most of what the collector has to move and trace.
import type { Op, Term, TermId } from "./facts.ts";

type Atom = string | number;

/** A term is a run of `words`: its operation and its data, as indexes of `atoms`, and then its operands. */
const HEAD = 2;

function grown(list: Int32Array, needed: number): Int32Array {
  const larger = new Int32Array(2 * needed);
  larger.set(list);
  return larger;
}

export class TermList {
  readonly atoms: Atom[];
  words: Int32Array;
  /** Where each term starts in `words`, and then where the next would. */
  starts: Int32Array;
  length: number;

  constructor(atoms: Atom[], words: Int32Array, starts: Int32Array, length: number) {
    this.atoms = atoms;
    this.words = words;
    this.starts = starts;
    this.length = length;
  }

  op(id: TermId): Op {
    return this.atoms[this.words[this.starts[id] as number] as number] as Op;
  }

  data(id: TermId): Atom {
    return this.atoms[this.words[(this.starts[id] as number) + 1] as number] as Atom;
  }

  /** The data of a term that holds a name. */
  name(id: TermId): string {
    const data = this.data(id);
    return typeof data === "string" ? data : String(data);
  }

  operandCount(id: TermId): number {
    return (this.starts[id + 1] as number) - (this.starts[id] as number) - HEAD;
  }

  /** 0, the unknown term, if there is no such operand. */
  operand(id: TermId, position = 0): TermId {
    const index = (this.starts[id] as number) + HEAD + position;
    return position >= 0 && index < (this.starts[id + 1] as number) ? (this.words[index] as number) : 0;
  }

  operands(id: TermId, from = 0): TermId[] {
    const operands: TermId[] = [];
    const end = this.starts[id + 1] as number;
    for (let index = (this.starts[id] as number) + HEAD + from; index < end; index++) {
      operands.push(this.words[index] as number);
    }
    return operands;
  }

  /** The whole term, to take apart. It is made anew each time, so a hot loop does better with the methods above. */
  at(id: TermId): Term {
    if (!(id >= 0 && id < this.length)) throw new RangeError(`no term ${id} of ${this.length}`);
    return [this.op(id), this.data(id), ...this.operands(id)];
  }

  /** Whether a term is this run of words. */
  is(id: TermId, run: readonly number[], from: number, to: number): boolean {
    const start = this.starts[id] as number;
    if ((this.starts[id + 1] as number) - start !== to - from) return false;
    for (let index = from; index < to; index++) if (this.words[start + index - from] !== run[index]) return false;
    return true;
  }

  append(run: readonly number[], from: number, to: number): TermId {
    let end = this.starts[this.length] as number;
    if (end + to - from > this.words.length) this.words = grown(this.words, end + to - from);
    if (this.length + 2 > this.starts.length) this.starts = grown(this.starts, this.length + 2);
    for (let index = from; index < to; index++) this.words[end++] = run[index] as number;
    this.starts[this.length + 1] = end;
    return this.length++;
  }
}
