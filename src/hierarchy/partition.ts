import { at, groupBy } from "../graph/collections.ts";
import { best, type Item, type Piece, total } from "./profile.ts";
import { dotProducts } from "./vectors.ts";

/** How one level of the hierarchy is cut. */
export interface Cut {
  /** The number of groups that loose files would form. Folders that stand alone can make it more. */
  groups: number;
  /** Someone drew and named a folder, so it may stand alone when this many times smaller than a cluster of loose files. */
  folderStanding: number;
  maxGroups: number;
  /** A folder with more files than this is taken apart. */
  maxFiles: number;
}

/** Comparing pieces is quadratic, so neighbours in path order are bundled beyond this. */
const MAX_PIECES = 300;
/** A folder with more than this share of the mass is taken apart. */
const MAX_SHARE = 0.55;

interface Cluster {
  pieces: Piece[];
  mass: number;
  standing: number;
  files: number;
  /** The dot products with every cluster, by index. */
  row: Float64Array;
  index: number;
  /** The lengths of its pieces' vectors, added up. The less alike they are, the more this exceeds its own length. */
  spread: number;
  partner?: Cluster;
  affinity: number;
}

function pieceOf(items: Item[], folder?: string[]): Piece {
  return { items, mass: total(items, (item) => item.mass), folder };
}

/** The highest folders that are not too large, and the files that lie in none. */
function cutPieces(items: Item[], depth: number, fits: (piece: Piece) => boolean): Piece[] {
  return [...groupBy(items, (item) => item.home[depth])].flatMap(([name, inside]) => {
    if (name === undefined) return inside.map((item) => pieceOf([item]));
    const piece = pieceOf(inside, at(inside, 0).home.slice(0, depth + 1));
    return fits(piece) ? [piece] : cutPieces(inside, depth + 1, fits);
  });
}

function toClusters(pieces: Piece[], cut: Cut): Cluster[] {
  const bundleSize = Math.ceil(pieces.length / MAX_PIECES);
  const bundles = [...groupBy(pieces.keys(), (index) => Math.floor(index / bundleSize)).values()].map((indexes) =>
    indexes.map((index) => at(pieces, index)),
  );
  const matrix = dotProducts(bundles.map((bundle) => bundle.flatMap((piece) => piece.items)));
  return bundles.map((bundle, index) => ({
    pieces: bundle,
    mass: total(bundle, (piece) => piece.mass),
    standing: total(bundle, (piece) => piece.mass * (piece.folder ? cut.folderStanding : 1)),
    files: total(bundle, (piece) => piece.items.length),
    row: at(matrix, index),
    index,
    spread: Math.sqrt(at(at(matrix, index), index)),
    affinity: 0,
  }));
}

/** A mixed cluster resembles everything a little. Counting it as longer keeps it from drawing in all the rest. */
function lengthOf({ row, index, spread }: Cluster): number {
  const length = Math.sqrt(row[index] ?? 0);
  return length + 0.5 * (spread - length) || 1;
}

/** The cosine of two clusters, lowered as they grow: a large one may take in a small one, but seldom another large one. */
function affinity(a: Cluster, b: Cluster, fairMass: number, cut: Cut): number {
  const cosine = (a.row[b.index] ?? 0) / (lengthOf(a) * lengthOf(b));
  const crowding = a.files + b.files > cut.maxFiles ? 0.1 : 1;
  const smaller = Math.min(a.standing, b.standing) / fairMass;
  return ((cosine + 0.001) * crowding) / (0.2 + smaller) / (1 + (a.mass + b.mass) / fairMass) ** 0.15;
}

function absorb(keeper: Cluster, other: Cluster, all: Cluster[]): void {
  for (const { row } of all) row[keeper.index] = at(row, keeper.index) + at(row, other.index);
  for (const { index } of all) keeper.row[index] = at(keeper.row, index) + at(other.row, index);
  keeper.pieces = keeper.pieces.concat(other.pieces);
  keeper.spread += other.spread;
  keeper.mass += other.mass;
  keeper.standing += other.standing;
  keeper.files += other.files;
}

/** Joins the most alike pair in which one is too small to stand alone, until none is. */
function merge(pieces: Piece[], cut: Cut): Piece[][] {
  let clusters = toClusters(pieces, cut);
  const fairMass = total(pieces, (piece) => piece.mass) / cut.groups;
  const findPartner = (cluster: Cluster): void => {
    cluster.affinity = -1;
    for (const other of clusters) {
      const value = other === cluster ? -1 : affinity(cluster, other, fairMass, cut);
      if (value <= cluster.affinity) continue;
      cluster.partner = other;
      cluster.affinity = value;
    }
  };
  clusters.forEach(findPartner);
  while (clusters.length > 1) {
    const small = clusters.filter((cluster) => cluster.standing < fairMass / 2);
    const chosen = best(small.length === 0 && clusters.length > cut.maxGroups ? clusters : small, (c) => c.affinity);
    const keeper = chosen?.partner;
    if (!chosen || !keeper) break;
    absorb(keeper, chosen, clusters);
    clusters = clusters.filter((cluster) => cluster !== chosen);
    for (const cluster of clusters) {
      if (cluster === keeper || cluster.partner === keeper || cluster.partner === chosen) findPartner(cluster);
      else if (affinity(cluster, keeper, fairMass, cut) > cluster.affinity) findPartner(cluster);
    }
  }
  return clusters.map((cluster) => cluster.pieces);
}

/** Splits files into the groups of one level. */
export function partition(items: Item[], cut: Cut): Piece[][] {
  const limit = total(items, (item) => item.mass) * MAX_SHARE;
  const fits = (piece: Piece): boolean => {
    const [first] = piece.items;
    const isFamily = piece.items.every(
      (item) => item.counterpart !== undefined && item.counterpart === first?.counterpart,
    );
    return (
      (isFamily && piece.folder?.length === first?.home.length) ||
      (piece.mass <= limit && piece.items.length <= cut.maxFiles)
    );
  };
  const pieces = cutPieces(items, 0, fits);
  return pieces.length === 1 ? [pieces] : merge(pieces, cut);
}
