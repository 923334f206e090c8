// Works out which routers and clients each slot can hold, and what is mounted on what.
import { cloneOf } from "../../graph/clones.ts";
import { append, ensure } from "../../graph/collections.ts";
import { nearness } from "../scopes.ts";
import { patternOf } from "./paths.ts";
import type { Keys, LinkedMount, LinkedObject, Piece, RoutingFile } from "./types.ts";

/** A router or a client. */
export interface WiredObject extends LinkedObject {
  key: string;
  /** Where it is mounted. */
  mounts: { parent: WiredObject; mount: LinkedMount }[];
  /** What calls of the function that makes it give. Each has its routes, and may get more. */
  copies: WiredObject[];
}

/** One way in which a router is served. */
export interface Prefix {
  parts: string[];
  name: string;
  application: string;
  partial: boolean;
}

/** Bounds for routers that are handed around, or mounted, in circles. */
const MAX_OBJECTS = 256;
const MAX_PREFIXES = 32;
const MAX_COPY_DEPTH = 4;

export const isComputed = (pieces: Piece[] | undefined): boolean =>
  pieces?.some((each) => typeof each !== "string") ?? false;

export const literalOf = (pieces: Piece[] | undefined): string =>
  (pieces ?? []).map((piece) => (typeof piece === "string" ? piece : "?")).join("");

export class Objects {
  private readonly held = new Map<string, Set<WiredObject>>();
  private readonly flows = new Map<string, { to: string; result?: true }[]>();
  /** The files that put something into each shared slot. */
  private readonly sharers = new Map<string, string[]>();
  private readonly prefixes = new Map<WiredObject, Prefix[]>();

  readonly clones: readonly string[];

  constructor(files: RoutingFile[], clones: readonly string[] = []) {
    this.clones = clones;
    const written = (path: string, key: string): string => {
      if (key.startsWith("@")) append(this.sharers, key, path);
      return key.startsWith("@") ? `${key} ${path}` : key;
    };
    const made = files.flatMap(({ path, objects }) =>
      objects.map((object, i) => ({
        ...object,
        slot: object.slot.map((key) => written(path, key)),
        key: `${path}@${i}`,
      })),
    );
    const flows = files.flatMap(({ path, flows }) =>
      flows.map((flow) => ({ ...flow, path, to: flow.to.map((key) => written(path, key)) })),
    );
    for (const { path, from, to, result } of flows) {
      for (const key of this.read(from, path)) for (const each of to) append(this.flows, key, { to: each, result });
    }
    const create = (object: LinkedObject & { key: string }): void =>
      this.spread(object.slot, { ...object, mounts: [], copies: [] });
    for (const object of made) if (object.kind !== "typed") create(object);
    // What is handed on comes first, so that a parameter holds its caller's router and not one of its own.
    const targets = new Set(flows.flatMap((flow) => flow.to));
    const typed = made.filter((object) => object.kind === "typed");
    const isTarget = ({ slot }: LinkedObject): number => Number(slot.some((key) => targets.has(key)));
    for (const object of typed.sort((a, b) => isTarget(a) - isTarget(b))) {
      if (this.in(object.slot, "", object.framework).length === 0) create(object);
    }
    for (const { path, mounts } of files) {
      for (const mount of mounts) {
        for (const parent of this.in(mount.parent, path, mount.framework)) {
          for (const child of this.in(mount.child, path)) {
            if (child !== parent) child.mounts.push({ parent, mount });
          }
        }
      }
    }
  }

  /** The objects, of one framework or of any, that the slots hold, as the file at `path` sees them. */
  in(keys: Keys, path: string, framework?: string): WiredObject[] {
    const all = this.read(keys, path).flatMap((key) => [...(this.held.get(key) ?? [])]);
    return [...new Set(all)].filter((object) => !framework || object.framework === framework);
  }

  /** None for a group on something that is no router. */
  prefixesOf(object: WiredObject): Prefix[] {
    const known = this.prefixes.get(object);
    if (known) return known;
    this.prefixes.set(object, []);
    const mounted = object.mounts.flatMap(({ parent, mount }) =>
      this.prefixesOf(parent).map((above) => {
        const prefix = mount.replaces === "prefix" ? undefined : object.prefix;
        return {
          ...above,
          parts: [...above.parts, patternOf(mount.prefix, mount.regex), patternOf(prefix)],
          name: above.name + literalOf(mount.name) + (mount.replaces === "name" ? "" : literalOf(object.name)),
          partial: above.partial || isComputed(mount.prefix) || isComputed(prefix),
        };
      }),
    );
    const copied = object.copies.flatMap((copy) => this.prefixesOf(copy));
    const all = [...mounted, ...copied];
    const whole = all.filter((each) => !each.partial);
    const alone: Prefix = {
      parts: [patternOf(object.prefix)],
      name: literalOf(object.name),
      application: object.key,
      partial: object.kind !== "application" || isComputed(object.prefix),
    };
    const found = whole.length > 0 ? whole : all.length > 0 || object.kind === "group" ? all : [alone];
    const distinct = new Map(found.toReversed().map((each) => [`${each.parts.join("")} ${each.name}`, each]));
    const prefixes = [...distinct.values()].reverse().slice(0, MAX_PREFIXES);
    this.prefixes.set(object, prefixes);
    return prefixes;
  }

  /** A shared slot means that of the nearest file that fills it. */
  private read(keys: Keys, path: string): Keys {
    return keys.map((key) => {
      const sharers = this.sharers
        .get(key)
        ?.filter((each) => cloneOf(this.clones, each) === cloneOf(this.clones, path));
      const nearest = sharers?.sort((a, b) => nearness(b, path) - nearness(a, path))[0];
      return nearest === undefined ? key : `${key} ${nearest}`;
    });
  }

  private spread(keys: Keys, object: WiredObject, depth = 0): void {
    const queue = new Set(keys);
    for (const key of queue) {
      const objects = ensure(this.held, key, () => new Set());
      if (objects.size >= MAX_OBJECTS) continue;
      objects.add(object);
      for (const { to, result } of this.flows.get(key) ?? []) {
        const isFresh = result && object.from === key && object.kind !== "group" && depth < MAX_COPY_DEPTH;
        if (!isFresh) queue.add(to);
        else {
          const copy: WiredObject = { ...object, from: "", mounts: [], copies: [] };
          object.copies.push(copy);
          this.spread([to], copy, depth + 1);
        }
      }
    }
  }
}
