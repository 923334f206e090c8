// The two sets of queries that `search` is fitted on, and a copy of the code that each repository's queries are about.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { cloneName } from "../localization/cases.ts";
import questions from "../questions/questions.json" with { type: "json" };

export interface Query {
  text: string;
  /** Each of these files should be found. */
  files: string[];
  /** Any one of these functions is right. */
  functions: string[];
}

export interface Subject {
  set: "semble" | "questions";
  name: string;
  /** `owner/name`. Subjects of one repository are held out together. */
  repo: string;
  commit: string;
  /** The folder that is indexed, from the repository's root. */
  folder: string;
  queries: Query[];
  /** semble's own NDCG@10. */
  published?: number;
}

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

/** `checkout` is one of pmbaumgartner/semble. */
export function sembleSubjects(checkout: string): Subject[] {
  const results = readJson(checkout, "benchmarks/results/semble-hybrid-64fa8cf54011.json").repos;
  return readJson(checkout, "benchmarks/repos.json").map(({ name, url, revision, benchmark_root: folder }) => ({
    set: "semble",
    name,
    repo: new URL(url).pathname.slice(1).replace(/\.git$/, ""),
    commit: revision,
    folder: folder ?? "",
    published: results.find(({ repo }) => repo === name)?.ndcg10,
    queries: readJson(checkout, "benchmarks/annotations", `${name}.json`).map(
      ({ query, relevant, secondary = [] }) => ({
        text: query,
        files: [...relevant, ...secondary].map((target) => posix.relative(folder ?? "", target.path ?? target)),
        functions: [],
      }),
    ),
  }));
}

export function questionSubjects(): Subject[] {
  return questions.repositories.map(({ name, repo, commit, questions }) => ({
    set: "questions",
    name,
    repo,
    commit,
    folder: "",
    queries: questions.map(({ text, answers }) => ({ text, files: [], functions: answers })),
  }));
}

/** The folder that holds a subject's code. Undefined if there is no clone with its commit. */
export function copyOf(
  { set, name, repo, commit, folder }: Subject,
  clones: string,
  cache: string,
): string | undefined {
  const copy = join(cache, `${set}-${name}`);
  if (existsSync(copy)) return copy;
  const clone = join(clones, cloneName(repo));
  if (spawnSync("git", ["-C", clone, "cat-file", "-e", commit]).status !== 0) return undefined;
  const partial = `${copy}.partial`;
  rmSync(partial, { recursive: true, force: true });
  // With a folder of its own, the copy is a root even where the cache lies inside a checkout.
  mkdirSync(join(partial, ".rpgraph"), { recursive: true });
  const env = { ...process.env, GIT_INDEX_FILE: join(cache, "git-index") };
  execFileSync("git", ["-C", clone, "read-tree", `${commit}:${folder}`], { env });
  // A clone may lack its largest files, which would not be indexed anyway. Git then fails, but writes the rest.
  spawnSync("git", ["-C", clone, `--work-tree=${partial}`, "checkout-index", "--all"], { env });
  renameSync(partial, copy);
  return copy;
}
