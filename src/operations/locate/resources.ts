// The resources that an issue may need changed: those that it names, those that are tied to the best code or change
// with it, and those that have its words. The weights are set by judgement and are not fitted, so the results have no score.
import { ensure, groupBy } from "../../graph/collections.ts";
import type { Context } from "../../indexer/query-context.ts";
import type { Companion } from "../../ranking/companions.ts";
import type { Weights } from "../../ranking/matches.ts";
import { priorOf, ResourceCorpus } from "../../ranking/resources.ts";
import { publicNode } from "../../store/nodes.ts";
import type { StoredResource } from "../../store/resources.ts";
import { clip } from "../shared/format.ts";
import type { Located } from "./locate.ts";

const MOST = 5;
const WORTH = { named: 2, tied: 0.6, history: 1.5, words: 1 };
/** What a resource needs in order to be listed. */
const LEAST = 0.3;
/** Words count in full once one passage holds this share of them. A long report never fits a passage. */
const FULL_COVER = 0.5;
const CODE_FOLLOWED = 5;
/** A name that more resources share points at none of them. */
const MAX_NAMESAKES = 3;

interface Clue {
  worth: number;
  reason: string;
}

export function locateResources(
  context: Context,
  text: string,
  weights: Weights,
  code: Located[],
  companions: Companion[],
  limit: number,
): Located[] {
  const { store } = context;
  const corpus = new ResourceCorpus(context);
  const clues = new Map<number, Clue[]>();
  const byNumber = new Map(corpus.all.map((resource) => [resource.n, resource]));
  const add = (resource: StoredResource, worth: number, reason: string): unknown =>
    ensure(clues, resource.n, () => []).push({ worth, reason });

  for (const resource of namedIn(text, corpus.all)) add(resource, WORTH.named, "named in the text");
  for (const [rank, { id }] of code.slice(0, CODE_FOLLOWED).entries()) {
    const n = store.nodes.get(id)?.n ?? 0;
    const used = store.links.from(n).flatMap(({ target }) => byNumber.get(target) ?? []);
    const users = store.links.to(n).flatMap(({ source }) => byNumber.get(source) ?? []);
    const share = WORTH.tied / (1 + rank / 2) / Math.sqrt(used.length + users.length);
    const name = id.slice(id.indexOf(":") + 1);
    for (const resource of used) add(resource, share * priorOf(resource), `used by ${name}`);
    for (const resource of users) add(resource, share * priorOf(resource), `uses ${name}`);
  }
  const byPath = new Map(corpus.all.map((resource) => [resource.path, resource]));
  for (const { path, tie, strength, reason } of companions) {
    const resource = byPath.get(path);
    if (resource && tie === "history") add(resource, WORTH.history * strength * priorOf(resource), reason);
  }
  const matches = corpus.rank(weights);
  for (const { resource, score, cover, lines } of matches) {
    const worth = (WORTH.words * score * Math.min(1, cover / FULL_COVER)) / (matches[0]?.score || 1);
    const [best] = lines;
    add(resource, worth, best ? `line ${best.line}: ${clip(best.text.trim(), 80)}` : "its path has the words");
  }
  return [...clues]
    .map(([n, all]) => ({ node: store.nodes.at(n), all, worth: all.reduce((sum, { worth }) => sum + worth, 0) }))
    .filter(({ worth }) => worth >= LEAST)
    .sort((a, b) => b.worth - a.worth)
    .slice(0, Math.min(limit, MOST))
    .map(({ node, all }) => {
      const reasons = all.toSorted((a, b) => b.worth - a.worth).map(({ reason }) => reason);
      return { ...publicNode(node), reason: reasons.slice(0, 2).join("; ") };
    });
}

/** By a whole path, the end of one, or a longer path from another machine. */
function namedIn(text: string, resources: StoredResource[]): StoredResource[] {
  const words = new Set(text.replaceAll("\\", "/").match(/[\w./@-]{2,300}/g));
  const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
  const byName = groupBy(resources, ({ path }) => baseName(path));
  return [...words].flatMap((word) => {
    const written = word.replace(/\.+$/, "");
    const namesakes = /[./]|file$/.test(written) ? (byName.get(baseName(written)) ?? []) : [];
    const found = namesakes.filter(({ path }) => `/${path}`.endsWith(`/${written}`) || written.endsWith(`/${path}`));
    return found.length <= MAX_NAMESAKES ? found : found.filter(({ path }) => path === written);
  });
}
