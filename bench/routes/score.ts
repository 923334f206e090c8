// Scores rpgraph's routes against a framework's own table, given as lines that hold a method and a path:
//   npx tsx bench/routes/score.ts CLONE TABLE
// Parameters are compared by position, and a trailing slash does not count. Routes that tests declare are left out.
import { readFileSync } from "node:fs";
import { openRepository } from "../../src/index.ts";
import { roleOf } from "../../src/languages/roles.ts";

const [clone, table] = process.argv.slice(2) as [string, string];

function key(method: string, path: string): string {
  const plain = path.replace(/^\*/, "/*").replace(/<[^>]*>|\{[^}]*\}|:\w+(\([^)]*\))?\??|\*\w*/g, "{}");
  return `${method} ${plain.replace(/(?<=.)\/$/, "")}`;
}

const lines = [...readFileSync(table, "utf8").matchAll(/\b([A-Z]{3,7}) +([/*]\S*)/g)];
const expected = new Set(lines.map(([, method = "", path = ""]) => key(method, path)));
const repository = await openRepository(clone);
const { nodes } = await repository.export();
await repository.close();
const found = new Set(
  nodes
    .filter(({ kind, path = "" }) => kind === "route" && roleOf(path) !== "test")
    .map(({ id }) => key(...(id.replace(/^route:|#\d+$/g, "").split(" ") as [string, string]))),
);

const wrong = [...found].filter((route) => !expected.has(route));
const missed = [...expected].filter((route) => !found.has(route));
for (const route of wrong) console.log(`wrong   ${route}`);
for (const route of missed) console.log(`missed  ${route}`);
const share = (bad: string[], all: Set<string>): string => (100 - (100 * bad.length) / all.size).toFixed(1);
console.log(
  `${expected.size} routes, ${found.size} found: precision ${share(wrong, found)}, recall ${share(missed, expected)}`,
);
