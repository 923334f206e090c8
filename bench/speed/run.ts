// Times rpgraph on clones of Django, Vue and SymPy, beside its peers, and prints each figure as it comes.
//   npx tsx bench/speed/run.ts [--django CLONE] [--vue CLONE] [--sympy CLONE] [--rows edit,query,carry,replay,floor]
//     [--optave BIN] [--colby BIN] [--peer-path DIR] [--other CLI] [--runs N] [--commits N]
// The cold index is always timed. BIN is a peer's `codegraph` command, and CLI the `cli.js` of another build of rpgraph.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CLI, checkout, timed } from "./measure.ts";
import { cold, ROWS } from "./rows.ts";
import { peer, rpgraph } from "./tools.ts";

const SYMPY_CALLS = ["sympify(x).subs(x, Basic(x))", "_aresame(x, Atom(x))", "preorder_traversal(x)"];
const REPOSITORIES = {
  django: { edited: "django/utils/text.py", symbol: "check_token" },
  vue: { edited: "packages/shared/src/general.ts", symbol: "hyphenate" },
  // Nearly all of SymPy rests on this file, and the new function calls what many others call.
  sympy: { edited: "sympy/core/basic.py", symbol: "sympify", body: (n) => SYMPY_CALLS[n % 3], runs: 1, alone: true },
};

const text = (fallback) => ({ type: "string", ...(fallback && { default: fallback }) });
const plain = [...Object.keys(REPOSITORIES), "optave", "colby", "peer-path", "other"].map((name) => [name, text()]);
const { values } = parseArgs({
  options: { ...Object.fromEntries(plain), rows: text("edit,carry,replay"), runs: text("3"), commits: text("40") },
});
const rows = values.rows.split(",").filter((name) => name !== "cold");
const unknown = rows.find((name) => !(name in ROWS) && name !== "floor");
if (unknown) throw new Error(`There is no row "${unknown}".`);
if (!Object.keys(REPOSITORIES).some((name) => values[name]))
  throw new Error("Give --django, --vue or --sympy a clone.");

const others = [
  ...["optave", "colby"].flatMap((key) => (values[key] ? [peer(key, values[key], values["peer-path"])] : [])),
  ...(values.other ? [rpgraph("the other build", values.other)] : []),
];

for (const [name, repository] of Object.entries(REPOSITORIES)) {
  const clone = values[name];
  if (!clone) continue;
  const print = (lines) => console.log(lines.map((line) => `${name}: ${line}`).join("\n"));
  const tools = [rpgraph("rpgraph", CLI), ...(repository.alone ? [] : others)].map((tool, i) => {
    return { ...tool, cwd: checkout(clone, `${name}-${i}`) };
  });
  const options = { runs: Number(values.runs), commits: Number(values.commits), clone, ...repository };
  const { lines, seconds } = cold(tools, options);
  print(lines);
  for (const [row, measure] of Object.entries(ROWS)) {
    if (rows.includes(row)) print(measure(tools, { ...options, coldSeconds: seconds }));
  }
  if (rows.includes("floor")) {
    const command = [process.execPath, ...process.execArgv, join(import.meta.dirname, "floor.ts"), tools[0].cwd];
    print([`the grammars alone, on one core (s): ${Number(timed(command, {}).stdout).toFixed(2)}`]);
  }
}
