import { describe, expect, test } from "vitest";
import { auditText } from "../../src/operations/audit/text.ts";
import { formatAreas, parseAreas } from "../../src/store/areas-file.ts";
import { project } from "../repo.ts";
import { placesOf, SHOP } from "./shop.ts";

const FILE = ".rpgraph/areas.toml";
const AREAS = `version = 1

[[area]]
name = "Money"
purpose = "charge customers"
files = ["shop/billing/", "shop/**/report*.py"]
may_use = ["Records"]

[[area]]
name = "Money/Tax"
files = ["**/taxes.py"]

[[area]]
name = "Records"
files = ["shop/storage/rows.py"]
may_use = []
`;

async function shop(areas = AREAS) {
  const app = await project(SHOP);
  app.write({ [FILE]: areas });
  return app;
}

describe("areas.toml", () => {
  test("takes the files that it matches, the last entry last, and leaves the rest derived", async () => {
    const { repository, write } = await shop();
    expect(await placesOf(repository)).toMatchObject({
      "shop/billing/invoices.py": "Money/billing/all",
      "shop/billing/taxes.py": "Money/Tax/all",
      "shop/storage/reports.py": "Money/storage/all",
      "shop/auth/login.py": "Auth/general/all",
      "tests/test_invoices.py": "Tests/money/billing",
    });
    expect((await repository.map({ feature: "Money" })).areas[0].purpose).toBe("charge customers");
    write({ "shop/billing/test_x.py": "X = 1\n", "shop/mail/taxes.py": "X = 1\n" });
    write({ [FILE]: AREAS.replace('name = "Records"', 'name = "Disk"') });
    expect(await placesOf(repository)).toMatchObject({
      "shop/mail/taxes.py": expect.stringMatching(/^Money\/Tax\//),
      "shop/billing/test_x.py": expect.stringMatching(/^Tests\//),
      "shop/storage/rows.py": "Disk/general/all",
    });
    write({ [FILE]: null });
    expect(await repository.map()).toMatchObject({ areas: [{ name: "Billing" }, {}, {}, {}, {}] });
  });

  test("wins over a saved map, and takes tests only with a pattern for them", async () => {
    const { repository, write } = await project(SHOP);
    await repository.index({ saveMap: true });
    write({ [FILE]: `${AREAS}\n[[area]]\nname = "Checks"\nfiles = ["tests/"]\n` });
    expect(await placesOf(repository)).toMatchObject({
      "shop/storage/rows.py": "Records/general/all",
      "tests/test_invoices.py": "Checks/general/all",
    });
  });

  test("reads the same as editors save it and people type it", () => {
    const typed = `\uFEFF${AREAS}`
      .replaceAll("\n", "\r\n")
      .replace("Money/Tax", " money / Tax ")
      .replace('["Records"]', '"records"');
    expect(parseAreas(typed)).toEqual(parseAreas(AREAS));
    expect(parseAreas(formatAreas(parseAreas(AREAS)))).toEqual(parseAreas(AREAS));
  });

  test.each([
    ["version = 2", "Upgrade rpgraph"],
    ['[[area]]\nname = "A"\nmayuse = []', "may_use"],
    ['[[area]]\nfiles = ["a"]', "name"],
    ['[[area]]\nname = "a/b/c/d"', "one to three names"],
    ['[[area]]\nname = "A"\nfiles = ["src\\new"]', "control character"],
    ["[[area]]\nname = “A”", "curly quotes"],
  ])("names what is wrong with %j", (text, message) => {
    expect(() => parseAreas(text)).toThrow(new RegExp(`areas.toml.*${message}`));
  });
});

describe("audit", () => {
  test("passes while the code keeps the rules, and names each edge that breaks one", async () => {
    const { repository, write, cli } = await shop();
    expect(await repository.audit()).toMatchObject({ passed: true, rules: 2, violations: [], cycles: [] });
    expect(cli(["audit", "--check"]).status).toBe(0);
    write({
      "shop/storage/rows.py": "from shop.billing.taxes import add_tax\n\ndef save_row(row):\n    return add_tax(row)\n",
    });
    expect(auditText(await repository.audit())).toMatchInlineSnapshot(`
      "Forbidden dependencies
        Records may not use Money (2 edges)
          shop/storage/rows.py:1  imports shop/billing/taxes.py
          shop/storage/rows.py:4  save_row invokes shop/billing/taxes.py:add_tax

      Cycles between areas, in pairs of files
        Money, Records
          Money → Records (1), against 1 the other way

      Files that no entry matches
        shop/auth/login.py
        shop/auth/passwords.py

      The code and .rpgraph/areas.toml disagree. Change one of them."
    `);
    expect([cli(["audit"]).status, cli(["audit", "--check"]).status]).toEqual([0, 1]);
  });

  test("does not blame a type for an interface that it merely fits, or that another area gives it", async () => {
    const { repository } = await project({
      "go.mod": "module acme\n",
      "low/set.go": "package low\n\ntype Set struct{}\n\nfunc (s Set) Has() bool { return true }\n",
      "high/pack.go":
        'package high\n\nimport "acme/low"\n\ntype haser interface{ Has() bool }\n\nvar kept haser = low.Set{}\n',
      "low/Cargo.toml": '[package]\nname = "low"\n',
      "low/src/lib.rs": "pub struct Config;\n",
      "high/Cargo.toml": '[package]\nname = "high"\n[dependencies]\nlow = { path = "../low" }\n',
      "high/src/lib.rs":
        "use low::Config;\ntrait Load { fn load(&self); }\nimpl Load for Config { fn load(&self) {} }\n",
      [FILE]: '[[area]]\nname = "Low"\nfiles = ["low/"]\nmay_use = []\n[[area]]\nname = "High"\nfiles = ["high/"]\n',
    });
    const { edges } = await repository.export();
    expect(edges.filter(({ kind }) => kind === "inherits").map(({ from }) => from)).toEqual([
      "low/set.go:Set",
      "low/src/lib.rs:Config",
    ]);
    expect(await repository.audit()).toMatchObject({ passed: true, violations: [], cycles: [] });
  });

  test("counts a request as a dependency on the file that handles it", async () => {
    const { repository } = await project({
      "api/main.py": 'from fastapi import FastAPI\napp = FastAPI()\n@app.get("/items")\ndef items():\n    return []\n',
      "web/list.js": 'export function load() {\n  return fetch("/items");\n}\n',
      [FILE]: '[[area]]\nname = "Web"\nfiles = ["web/"]\nmay_use = []\n[[area]]\nname = "Api"\nfiles = ["api/"]\n',
    });
    expect(await repository.audit()).toMatchObject({ passed: false, violations: [{ from: "Web", to: "Api" }] });
  });

  test("fails on a pattern or a name that matches nothing", async () => {
    const { repository } = await shop(AREAS.replace("**/taxes.py", 'gone/", "README.md').replace("[]", '["Mony"]'));
    expect(await repository.audit()).toMatchObject({
      passed: false,
      unmatched: [{ area: "Money/Tax", pattern: "gone/" }],
      unknown: [{ area: "Records", name: "Mony", suggestion: "Money" }],
    });
  });

  test("holds a part to its own rule among its declared siblings", async () => {
    const reports = '[[area]]\nname = "Money/Reports"\nfiles = ["reports.py"]\nmay_use = []\n';
    const { violations } = await (await shop(AREAS + reports)).repository.audit();
    expect(violations).toMatchObject([{ from: "Money/Reports", to: "Money/Tax" }]);
  });

  test("reports cycles and scattered areas, which do not fail it", async () => {
    const { repository, write } = await project(SHOP);
    expect(await repository.audit()).toMatchObject({
      declared: false,
      passed: true,
      cycles: [{ areas: ["Billing", "Storage"] }],
    });
    write({ [FILE]: '[[area]]\nname = "Odds"\nfiles = ["taxes.py", "rows.py", "login.py"]\n' });
    expect(await repository.audit()).toMatchObject({ passed: true, scattered: [{ area: "Odds", files: 3 }] });
  });
});
