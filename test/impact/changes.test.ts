import { expect, test } from "vitest";
import { impactText } from "../../src/operations/impact/text.ts";
import { project } from "../repo.ts";

const TAX =
  "def vat(net):\n    return net * 0.2\n\n\nclass Rates:\n    def low(self):\n        return 5\n\n    def high(self):\n        return 20\n";
const SHOP = {
  "tax.py": TAX,
  "cart.py": "from tax import vat\n\ndef total(net):\n    return vat(net)\n",
  "bill.py":
    "from cart import total\nfrom tax import Rates\n\ndef send():\n    total(1)\n\ndef rate():\n    Rates().low()\n",
  "tests/test_bill.py":
    "from bill import send\n\ndef helper():\n    send()\n\ndef test_send():\n    helper()\n\ndef test_other():\n    pass\n",
};
const shop = () => project(SHOP, { git: true });
const brief = ({ changed, affected, tests }) => ({
  changed: changed.map(({ id, change, from }) => [change, id, from].filter(Boolean).join(" ")),
  affected: affected.map((node) => node.id),
  tests: tests.map((node) => node.id),
});

test("a clean tree has no impact", async () => {
  expect(brief(await (await shop()).repository.impact())).toEqual({ changed: [], affected: [], tests: [] });
});

test("a modified function affects its callers and their tests", async () => {
  const { repository, write, git } = await shop();
  write({ "tax.py": TAX.replace("0.2", "0.25") });
  const graph = await repository.export();
  const result = await repository.impact();
  expect(brief(result)).toEqual({
    changed: ["modified tax.py:vat"],
    affected: ["cart.py:total", "bill.py:send"],
    tests: ["tests/test_bill.py:test_send"],
  });
  expect(result.affected[1].chain).toEqual(["tax.py:vat", "cart.py:total", "bill.py:send"]);
  expect(result.lowerBound).toBe(false);
  expect(impactText(result, { markdown: true })).toContain("  - `bill.py:send` → `total` → `vat`");
  expect(git("status", "--porcelain")).toBe(" M tax.py\n");
  expect(await repository.export()).toEqual(graph);
  expect(await repository.index()).toMatchObject({ parsed: 0, relinked: 0 });
});

test("a changed method does not change its class", async () => {
  const { repository, write } = await shop();
  write({ "tax.py": TAX.replace("return 20", "return 21") });
  expect(brief(await repository.impact())).toEqual({
    changed: ["modified tax.py:Rates.high"],
    affected: [],
    tests: [],
  });
});

test("comments and formatting affect nothing", async () => {
  const { repository, write } = await shop();
  write({ "tax.py": TAX.replace("net * 0.2", "net*0.2  # a fifth") });
  expect(brief(await repository.impact())).toEqual({ changed: ["cosmetic tax.py:vat"], affected: [], tests: [] });
});

test("those who still use a renamed or removed function are affected", async () => {
  const { repository, write } = await shop();
  write({ "tax.py": TAX.replace("vat", "levy") });
  const affected = ["cart.py:total", "bill.py:send"];
  expect(brief(await repository.impact())).toMatchObject({ changed: ["moved tax.py:levy tax.py:vat"], affected });
  write({ "tax.py": TAX.slice(TAX.indexOf("class")) });
  expect(brief(await repository.impact())).toMatchObject({ changed: ["removed tax.py:vat"], affected });
});

test("a function whose purpose has changed has drifted", async () => {
  const { repository, write } = await shop();
  const mail = '"""Send welcome emails to newly registered customers."""\n    print(net)';
  write({ "tax.py": TAX.replace("return net * 0.2", mail) });
  expect(brief(await repository.impact()).changed).toEqual(["drifted tax.py:vat"]);
});

test("an import that points elsewhere affects the code that uses it", async () => {
  const { repository, write } = await shop();
  write({ "cart.py": SHOP["cart.py"].replace("from tax", "from other") });
  const { changed, tests } = brief(await repository.impact());
  expect(changed).toEqual(["modified cart.py"]);
  expect(tests).toEqual(["tests/test_bill.py:test_send"]);
});

test("a range is judged by its own code, whatever the working tree holds", async () => {
  const { repository, write, git, commit } = await shop();
  git("checkout", "-qb", "topic");
  write({ "tax.py": TAX.replace("0.2", "0.25") });
  commit();
  git("checkout", "-q", "main");
  write({ "extra.py": "x = 1\n" });
  commit();
  write({ "cart.py": null, "bill.py": null });
  expect(brief(await repository.impact({ revision: "main...topic" }))).toMatchObject({
    changed: ["modified tax.py:vat"],
    affected: ["cart.py:total", "bill.py:send"],
  });
  expect(brief(await repository.impact({ revision: "main..topic" })).changed).toEqual([
    "removed extra.py",
    "removed extra.py:x",
    "modified tax.py:vat",
  ]);
  await expect(repository.impact({ revision: "nowhere" })).rejects.toThrow("not a revision");
});

test("unresolved uses make the answer a lower bound", async () => {
  const { repository, write, commit } = await shop();
  write({ "loose.py": "def guess(thing):\n    thing.high()\n" });
  commit();
  write({ "tax.py": TAX.replace("return 20", "return 21") });
  const result = await repository.impact();
  expect(result).toMatchObject({ lowerBound: true, possible: [{ from: "loose.py:guess", sites: [2] }] });
  expect(impactText(result)).toContain("lower bound");
});
