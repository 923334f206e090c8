import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Session } from "../../src/indexer/session.ts";
import { lift, liftNext, liftSubmit } from "../../src/operations/lift/lift.ts";
import { publicNode } from "../../src/store/nodes.ts";
import { folder, write } from "../workspace/folder.ts";

export const SHOP = {
  "shop/cart.ts": `import { round } from "./money";
/** What a customer is about to buy. */
export class Cart {
  items = [];
  get size() { return this.count; }
  total() { return round(this.items.reduce((a, b) => a + b)); }
}
`,
  "shop/money.ts": "export function round(amount) {\n  return Math.round(amount * 100) / 100;\n}\n",
  "shop/login.ts": "export function login(user, word) {\n  return user.word === word;\n}\n",
  "tests/cart.test.ts": 'import { Cart } from "../shop/cart";\nfunction check() { return new Cart().total(); }\n',
};

/** A valid answer for any unit. It is a script's, and tells nothing of a model's quality. */
export function answerFor(stage, id) {
  const name = id.split(/[:./]/).at(id.includes(":") ? -1 : -2);
  return {
    definitions: [`explain ${name} zebra`],
    files: [`offer ${name} giraffe`],
    drift: ["same"],
    areas: ["Selling: sell goods", "Accounts: admit customers"],
    places: [id.includes("login") ? "Accounts/admit customers/check passwords" : "Selling/take orders/sum prices"],
  }[stage];
}

const OPENINGS = { Give: "definitions", Each: "drift", Sum: "files", From: "areas", Place: "places" };

/** The stage of a request to the scripted server, and its units as `[key, id]`. */
export function asked({ system, turns }) {
  const units = [...turns[0].matchAll(/^=== (\d+) (.+)$/gm)].map(([, key, id]) => [key, id]);
  return { stage: OPENINGS[system.split(" ")[0]], units, ids: units.map(([, id]) => id) };
}

/** A script that answers every unit, with `override` where that gives lines. */
export function answering(override = (_stage, _id) => undefined) {
  return (request) => {
    const { stage, units } = asked(request);
    const lines = ([key, id]) => (override(stage, id) ?? answerFor(stage, id)).map((line) => `${key} ${line}\n`);
    return units.flatMap(lines).join("");
  };
}

export function open(root) {
  const session = new Session(root, { progress() {}, warn() {} });
  onTestFinished(() => session.close());
  const project = {
    root,
    session,
    write: (files) => write(root, files),
    read: (name) =>
      existsSync(join(root, ".rpgraph", name)) ? readFileSync(join(root, ".rpgraph", name), "utf8") : undefined,
    lift: (options) => lift(session, options),
    next: (options) => liftNext(session, options),
    submit: (answers) => liftSubmit(session, answers),
    node: (id) => session.run(({ store }) => publicNode(store.nodes.get(id))),
    placeOf: (id) => session.run(({ store }) => store.hierarchy.placeOf(id)),
    /** Plays an agent to the end, and returns the IDs that each stage asked about. */
    async finish(override = (_stage, _id, _batch) => undefined, options = {}) {
      const seen = [];
      for (let batch = await project.next(options); batch.units.length > 0; batch = await project.next(options)) {
        const { stage, units } = batch;
        seen.push([stage, ...units.map((unit) => unit.id)]);
        const lines = units.flatMap(({ id, revision }) =>
          (override(stage, id, batch) ?? answerFor(stage, id)).map((line) => `${revision} ${line}`),
        );
        const { refused } = await project.submit(lines.join("\n"));
        if (refused.length > 0) throw new Error(JSON.stringify(refused));
      }
      return seen;
    },
  };
  return project;
}

export function project(files = SHOP) {
  return open(folder(files));
}

export async function liftedProject(files = SHOP) {
  const lifted = project(files);
  await lifted.finish();
  return lifted;
}

/** So many files with one function each. */
export function manyFiles(count) {
  const file = (n) => [
    `app/part${n}.ts`,
    `export function step${n}(input) {\n  return input * ${n} + ${"1 + ".repeat(60)}1;\n}\n`,
  ];
  return Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));
}
