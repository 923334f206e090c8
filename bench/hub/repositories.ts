// Generates the repositories of the hub's benchmark: a few libraries, and services that each call two of them. So ten
// times the repositories give a library ten times the callers.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const LIBRARIES = 5;
const FILES = 20;
const FUNCTIONS = 10;
/** Services call only the first functions of a library, as users keep to the core of an API. */
const POPULAR = 20;
const VERBS = "load save parse render check merge send sort build fetch cancel approve export count match".split(" ");
const NOUNS = "order user invoice report token session message payment account file queue price event rule".split(" ");
const SYLLABLES = "ba ko mi ru te lan dor vex pil sun gra zo fen hul tam".split(" ");

export interface Made {
  name: string;
  root: string;
  bytes: number;
  functions: string[];
  /** The IDs of the library functions that it calls. */
  imported: string[];
}

export function seeded(seed: number): { pick<T>(items: T[]): T } {
  let state = seed * 7919 + 1;
  return {
    pick: <T>(items: T[]): T => {
      state = (state * 48_271) % 2_147_483_647;
      return items[state % items.length] as T;
    },
  };
}

function commit(root: string): void {
  const git = (...args: string[]): unknown =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", ...args], { cwd: root });
  git("add", "-A");
  git("commit", "-qm", "change");
}

export function makeRepository(folder: string, index: number, libraries: Made[]): Made {
  const { pick } = seeded(index);
  const name = index < LIBRARIES ? `library${index}` : `service${index}`;
  const used = index < LIBRARIES ? [] : [...new Set([pick(libraries), pick(libraries)])];
  // Common words are shared by all, and each repository has some of its own subject.
  const subjects = Array.from({ length: 30 }, () => pick(SYLLABLES) + pick(SYLLABLES) + pick(SYLLABLES));
  const made: Made = { name, root: join(folder, name), bytes: 0, functions: [], imported: [] };
  mkdirSync(join(made.root, name), { recursive: true });
  const write = (path: string, text: string): void => {
    writeFileSync(join(made.root, path), text);
    made.bytes += text.length;
  };
  write(
    "pyproject.toml",
    `[project]\nname = "${name}"\nversion = "1.0"\ndependencies = ${JSON.stringify(used.map((each) => each.name))}\n`,
  );
  write(`${name}/__init__.py`, "");
  for (let file = 0; file < FILES; file++) {
    const lines: string[] = [];
    let callee = "print";
    if (used.length > 0) {
      const library = pick(used);
      callee = pick(library.functions.slice(0, POPULAR));
      const part = `part${Math.floor(library.functions.indexOf(callee) / FUNCTIONS)}`;
      lines.push(`from ${library.name}.${part} import ${callee}\n`);
      made.imported.push(`${library.name}/${library.name}/${part}.py:${callee}`);
    }
    for (let each = 0; each < FUNCTIONS; each++) {
      const words = [pick(VERBS), pick(subjects), pick(NOUNS)];
      const item = pick(NOUNS);
      lines.push(
        `def ${words.join("_")}(${item}s, limit=10):\n    """${words.join(" the ")}, for each ${item}."""\n    found = []\n` +
          `    for ${item} in ${item}s[:limit]:\n        found.append(${callee}(${item}))\n    return found\n`,
      );
      callee = words.join("_");
      made.functions.push(callee);
    }
    write(`${name}/part${file}.py`, lines.join("\n"));
  }
  execFileSync("git", ["init", "-q", made.root]);
  commit(made.root);
  return made;
}

export function commitEdit({ name, root }: Made): void {
  appendFileSync(join(root, name, `part${FILES - 1}.py`), `\ndef added_${Date.now()}():\n    pass\n`);
  commit(root);
}
