import { append } from "../../graph/collections.ts";
import { formatCompact, parseSemanticId, type SemanticId } from "../../graph/semantic-ids.ts";

/** Finds the nodes of a graph made elsewhere by any spelling of their IDs. */
export class ForeignIds {
  /** The semantic ID of each node that has one, by the ID that it was declared with. */
  readonly semantic = new Map<string, SemanticId>();
  readonly #declared = new Set<string>();
  readonly #byCompact = new Map<string, string[]>();
  readonly #authorities = new Set<string>();
  readonly #files = new Set<string>();

  /** The nodes' own paths show where the authority of their URIs ends, whatever the host. */
  constructor(nodes: { id: string; path?: string }[], authority?: string) {
    if (authority) this.#authorities.add(authority);
    for (const { id, path } of nodes) {
      if (path === undefined) continue;
      this.#files.add(path);
      const read = attempt(() => parseSemanticId(id, { isFile: (rest) => rest === path }));
      if (read?.authority && read.path === path) this.#authorities.add(read.authority);
    }
  }

  /** Adds a node. False if it is there already, in whichever spelling. Throws for a URI that cannot be read. */
  declare(text: string): boolean {
    if (this.#declared.has(text)) return false;
    const id = this.#parse(text);
    if (id && this.#twins(id).some((twin) => this.#agrees(twin, id))) return false;
    this.#declared.add(text);
    if (id) this.alias(text, id);
    return true;
  }

  alias(declared: string, id: SemanticId): void {
    this.semantic.set(declared, id);
    append(this.#byCompact, formatCompact(id), declared);
  }

  /** The declared ID of the one node that `text` names. Authorities matter only where they tell nodes apart. */
  resolve(text: string): string | undefined {
    if (this.#declared.has(text)) return text;
    const id = attempt(() => this.#parse(text));
    if (!id) return undefined;
    const twins = this.#twins(id);
    const found = twins.length > 1 ? twins.filter((twin) => this.#agrees(twin, id)) : twins;
    return found.length === 1 ? found[0] : undefined;
  }

  #parse(text: string): SemanticId | undefined {
    return parseSemanticId(text, { authorities: this.#authorities, isFile: (path) => this.#files.has(path) });
  }

  #twins(id: SemanticId): string[] {
    return this.#byCompact.get(formatCompact(id)) ?? [];
  }

  #agrees(declared: string, { authority }: SemanticId): boolean {
    return authority === undefined || (this.semantic.get(declared)?.authority ?? authority) === authority;
  }
}

function attempt(parse: () => SemanticId | undefined): SemanticId | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}
