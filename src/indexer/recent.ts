/** A cache that keeps what was used lately. It holds two generations, and drops the older when the newer is full. */
export class Recent<K, V> {
  private newer = new Map<K, V>();
  private older = new Map<K, V>();
  private weight = 0;
  private readonly limit: number;
  private readonly weigh: (value: V) => number;

  constructor(limit: number, weigh: (value: V) => number) {
    this.limit = limit;
    this.weigh = weigh;
  }

  get(key: K, load: () => V): V {
    const known = this.newer.get(key);
    if (known !== undefined || this.newer.has(key)) return known as V;
    const value = this.older.has(key) ? (this.older.get(key) as V) : load();
    if (this.weight > this.limit) {
      this.older = this.newer;
      this.newer = new Map();
      this.weight = 0;
    }
    this.newer.set(key, value);
    this.weight += this.weigh(value);
    return value;
  }
}
