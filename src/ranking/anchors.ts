import { at, ensure } from "../graph/collections.ts";
import { textTerms } from "../words/terms.ts";
import type { Corpus } from "./corpus.ts";
import type { Frame } from "./frames.ts";
import type { Issue, Mention } from "./issue.ts";
import { moduleParts } from "./layout.ts";
import type { Matches } from "./matches.ts";
import { raise, type Sparse } from "./sparse.ts";
import { templateDiscount } from "./template.ts";

/** What a text points at outright. Each value is from 0 to 1, and is shared among the things that could be meant. */
export interface Anchors {
  /** Definitions in a stack trace: 1 for the innermost that is the repository's own, then less. */
  frames: Sparse;
  /** Definitions at a line that the text cites. */
  lines: Sparse;
  /** Files given by path. */
  paths: Sparse;
  /** Files given by module name. */
  modules: Sparse;
  /** Definitions given by name. */
  names: Record<Mention["place"], Sparse>;
}

const MAX_NAMES = 300;
const MAX_LOCATIONS = 100;
/** A word this rare, or rarer, is taken to mean the definition of that name. */
const TELLING_RARITY = 6;
const PLAIN_WORD = 0.35;

function sharedEnding(a: string[], b: string[]): number {
  let count = 0;
  while (count < Math.min(a.length, b.length) && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}

/** The files whose paths end most like a path from another machine. */
export function filesAt({ layout }: Corpus, path: string): number[] {
  const written = path.split("/").filter((part) => part !== "" && part !== ".");
  const scored = layout.filesNamed(moduleParts(path).at(-1) ?? "").map((file) => {
    const own = layout.pathOf(file).split("/");
    const shared = sharedEnding(written, own);
    // `/usr/lib/other/utils.py` is not `ours/utils.py`. A source folder such as `src` is lost on installing.
    const agrees = shared > 1 || shared === written.length || own.length === 1 || /^(src|lib)$/.test(own.at(-2) ?? "");
    return { file, shared: agrees ? shared : 0 };
  });
  const most = scored.reduce((best, { shared }) => Math.max(best, shared), 1);
  return scored.filter(({ shared }) => shared === most).map(({ file }) => file);
}

/** The frame's line may be of another release, so its name counts first and its line settles a tie. */
function definitionAt(corpus: Corpus, file: number, { name, line = 0 }: Omit<Frame, "depth">): number | undefined {
  const distance = (document: number): number => {
    const [first, last] = corpus.node(document).lines;
    return Math.max(first - line, line - last, 0);
  };
  if (name) {
    const named = corpus.named(name).filter((document) => corpus.layout.fileOf[document] === file);
    return named.sort((a, b) => distance(a) - distance(b))[0];
  }
  return corpus.layout.documentsIn(file).findLast((document) => document !== file && distance(document) === 0);
}

function resolveFrames(corpus: Corpus, issue: Issue, { frames }: Anchors): void {
  let rank = 0;
  for (const frame of issue.frames.toSorted((a, b) => a.depth - b.depth).slice(0, MAX_LOCATIONS)) {
    const files = filesAt(corpus, frame.path).filter((file) => corpus.layout.roleOf(file) === "source");
    const found = files.flatMap((file) => definitionAt(corpus, file, frame) ?? []);
    const targets = found.length > 0 ? found : files;
    if (targets.some((target) => !frames.has(target))) rank++;
    for (const target of targets) raise(frames, target, 1 / rank / targets.length);
  }
}

function resolveLocations(corpus: Corpus, issue: Issue, { paths, lines }: Anchors): void {
  for (const location of issue.locations.slice(0, 10 * MAX_LOCATIONS)) {
    const files = filesAt(corpus, location.path);
    for (const file of files) {
      raise(paths, file, 1 / files.length);
      const cited = location.line && lines.size < MAX_LOCATIONS ? definitionAt(corpus, file, location) : undefined;
      if (cited !== undefined) raise(lines, cited, 1 / files.length);
    }
  }
}

/** `a.b.c` names the module `a/b/c`, or something in `a/b`. */
function resolveModule({ layout }: Corpus, parts: string[], modules: Sparse): void {
  for (let end = parts.length; end > 0; end--) {
    const written = parts.slice(0, end);
    const files = layout.filesNamed(at(written, end - 1)).filter((file) => {
      const shared = sharedEnding(written, moduleParts(layout.pathOf(file)));
      return layout.roleOf(file) === "source" && shared >= Math.min(2, end);
    });
    for (const file of files) raise(modules, file, (end > 1 ? 1 : 0.5) / files.length);
    if (files.length > 0) return;
  }
}

/** The definitions that a name may mean, each with its share. What qualifies it, or is named near it, tells which. */
function meanings(corpus: Corpus, name: string, qualifier: string | undefined, said: Set<string>): Sparse {
  const { documents, layout } = corpus;
  const likelihoods: Sparse = new Map();
  let sum = 0;
  for (const document of corpus.named(name)) {
    if (layout.roleOf(document) !== "source") continue;
    const parent = at(documents.parent, document);
    const path = moduleParts(layout.pathOf(document));
    const owner = corpus.node(document).id.split(/[:.]/).at(-2) ?? "";
    const topLevel = parent === layout.fileOf[document];
    const qualified = qualifier !== undefined && (topLevel ? path.includes(qualifier) : owner === qualifier);
    const near = said.has((topLevel ? (path.at(-1) ?? "") : owner).toLowerCase());
    const likelihood = (qualified ? 20 : 1) * (near ? 4 : 1) * (corpus.kind(document) === "variable" ? 0.3 : 1);
    likelihoods.set(document, likelihood);
    sum += likelihood;
  }
  for (const [document, likelihood] of likelihoods) likelihoods.set(document, likelihood / Math.max(sum, 1));
  return likelihoods;
}

function resolveMentions(corpus: Corpus, issue: Issue, matches: Matches, anchors: Anchors): void {
  const said = new Set(issue.mentions.flatMap(({ parts }) => parts.map((part) => part.toLowerCase())));
  const resolved = new Map<string, Sparse>();
  const isKey = ({ isCode, place }: Mention): number => Number(place === "title" || (isCode && place === "prose"));
  for (const { parts, isCode, place } of issue.mentions.toSorted((a, b) => isKey(b) - isKey(a))) {
    if (isCode && parts.length > 1) resolveModule(corpus, parts.slice(0, 12), anchors.modules);
    parts.forEach((name, index) => {
      const key = `${parts[index - 1]}.${name}`;
      const term = textTerms(name).at(-1);
      if (term === undefined || (resolved.size >= MAX_NAMES && !resolved.has(key))) return;
      const shares = ensure(resolved, key, () => meanings(corpus, name, parts[index - 1], said));
      if (shares.size === 0) return;
      const rarity = matches.rarity(term) * (isCode ? 1 : templateDiscount(term, matches.rarity(term)));
      const telling = Math.min(1, rarity / TELLING_RARITY + (index > 0 ? 0.3 : 0));
      const strength = telling * (isCode ? 1 : /^[A-Z]/.test(name) ? 2 * PLAIN_WORD : PLAIN_WORD);
      for (const [document, share] of shares) raise(anchors.names[place], document, strength * Math.sqrt(share));
    });
  }
}

export function findAnchors(corpus: Corpus, issue: Issue, matches: Matches): Anchors {
  const anchors: Anchors = {
    frames: new Map(),
    lines: new Map(),
    paths: new Map(),
    modules: new Map(),
    names: { title: new Map(), prose: new Map(), code: new Map() },
  };
  resolveFrames(corpus, issue, anchors);
  resolveLocations(corpus, issue, anchors);
  resolveMentions(corpus, issue, matches, anchors);
  return anchors;
}
