import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { locateText } from "../../src/operations/locate/text.ts";
import { searchText } from "../../src/operations/search/text.ts";
import { tokensOf } from "../../src/operations/shared/format.ts";
import { project } from "../repo.ts";
import { SHOP } from "./shop.ts";

const FILES = {
  "app/mail.py": `import os
from functools import cache


@cache
def send_mail(to):
    """Unlike send_mail_later, send_mail() waits."""
    return os.getenv("MAIL_HOST"), to


def send_mail_later(to):
    queue.append(send_mail)
`,
  "app/users.py": `from app.mail import send_mail


class Users:
    def invite(self, user):
        # send_mail(user) may fail
        return send_mail(user)
`,
  "tests/test_mail.py": "from app.mail import send_mail\n\n\ndef test_it():\n    assert send_mail(1)\n",
  "compose.yml": "environment:\n  MAIL_HOST: localhost\n",
  "README.md": "# App\n\nCall send_mail to send mail.\n",
  "package-lock.json": "{}\n",
};
const lines = ({ results }) =>
  results.flatMap(({ id, snippets = [] }) => snippets.map(({ line, kind }) => `${id} ${line} ${kind}`));
const places = ({ results }) =>
  results.flatMap(({ path, snippets = [] }) => snippets.map(({ line }) => `${path}:${line}`)).sort();
const grep = (files, holds) =>
  Object.entries(files)
    .flatMap(([path, text]) => text.split(/\r?\n/).flatMap((line, n) => (holds(line) ? `${path}:${n + 1}` : [])))
    .sort();

describe("a name or a text", () => {
  test("an identifier gives every line, by definition, with what the line does", async () => {
    const found = await (await project(FILES)).repository.search("send_mail");
    expect(lines(found)).toEqual([
      "app/mail.py:send_mail 6 definition",
      "app/mail.py:send_mail 7 mention",
      "app/users.py 1 mention",
      "app/users.py:Users.invite 6 mention",
      "app/users.py:Users.invite 7 call",
      "app/mail.py:send_mail_later 12 mention",
      "README.md 3 mention",
      "tests/test_mail.py 1 mention",
      "tests/test_mail.py:test_it 5 call",
    ]);
    expect(searchText(found).split("\n")[0]).toBe(
      '"send_mail" is on 9 lines of 4 files as a whole word: 1 definition, 2 calls, 6 mentions.',
    );
  });

  test.each(["getenv", "os.getenv"])("a library's name is listed: %s", async (name) => {
    expect(lines(await (await project(FILES)).repository.search(name))).toEqual(["app/mail.py:send_mail 8 call"]);
  });

  test.each([
    ["a.go", "package a\n\nfunc Run() {}\n\nfunc Main() {\n\tRun()\n\t_ = Run\n}\n", "Run", [3, 6, 7]],
    ["a.ts", "export function runIt() {}\nrunIt();\nlater(runIt);\n", "runIt", [1, 2, 3]],
    [
      "A.java",
      "class A {\n  @Old\n  void runIt() {}\n  void b() { x.runIt(); }\n  // runIt()\n}\n",
      "runIt",
      [3, 4, 5],
    ],
    ["a.rb", "class A\n  def run_it?\n  end\n  def b\n    c.run_it?\n  end\n  # run_it?\nend\n", "run_it", [2, 5, 7]],
  ])("lines are marked in %s", async (path, text, name, [definition, call, mention]) => {
    const { results } = await (await project({ [path]: text })).repository.search(name);
    const kinds = Object.fromEntries(results.flatMap(({ snippets }) => snippets.map(({ line, kind }) => [kind, line])));
    expect(kinds).toEqual({ definition, call, mention });
  });

  test("a name that occurs nowhere is said to, before anything else", async () => {
    const { repository } = await project(FILES);
    const found = await repository.search("sendMailNow");
    expect(found).toMatchObject({ occurrences: [{ text: "sendMailNow", lines: 0 }], unsearched: { "lock files": 1 } });
    expect(searchText(found)).toMatch(
      /^"sendMailNow" occurs nowhere\.\nNot searched: lock files \(1\)\.\nThe closest by words:/,
    );
    expect(searchText(await repository.search("who calls sendMailNow"))).toMatch(/^"sendMailNow" occurs nowhere/);
    expect(searchText(await repository.search('"mail is sent"'))).toMatch(/^"mail is sent" occurs nowhere/);
    expect(searchText(await repository.search("Users.invite"))).not.toMatch(/nowhere/);
  });

  test("a short phrase gives its lines too", async () => {
    expect(lines(await (await project(FILES)).repository.search("may fail"))).toEqual([
      "app/users.py:Users.invite 6 mention",
    ]);
  });

  test("a type comes before its namesakes", async () => {
    const { repository } = await project({
      "a.go": "package a\n\ntype Box struct{}\n\nfunc (b Box) Route() {}\n\nfunc f(b Box) { b.Route() }\n",
      "z.go": "package a\n\ntype Route struct{}\n",
    });
    expect((await repository.search("Route")).results[0].id).toBe("z.go:Route");
  });

  test("more than ten definitions are all given, and the text counts what its budget cuts", async () => {
    const many = Array.from({ length: 40 }, (_, n) => `def f${n}():\n    return use_it(${n})\n`).join("\n");
    const found = await (await project({ "many.py": many })).repository.search("use_it");
    expect(found.results).toHaveLength(40);
    const text = searchText(found, 200);
    expect(tokensOf(text)).toBeLessThanOrEqual(200);
    expect(text.match(/ call: /g).length + Number(/(\d+) more lines in many\.py/.exec(text)[1])).toBe(40);
  });

  test("quoted text finds the lines that a plain scan does", async () => {
    const { "package-lock.json": _, ...files } = { ...FILES, ...SHOP };
    const { repository } = await project(files);
    const all = Object.values(files).flatMap((text) => text.split("\n").filter((line) => line.trim().length > 3));
    const pieces = fc
      .tuple(fc.constantFrom(...all), fc.nat(30), fc.integer({ min: 2, max: 40 }))
      .map(([line, start, length]) => line.slice(start, start + length))
      .filter((piece) => piece.trim() !== "" && !piece.includes("`"));
    const agrees = async (piece) => {
      const holds = (line) => (piece === piece.toLowerCase() ? line.toLowerCase() : line).includes(piece);
      expect(places(await repository.search(`\`${piece}\``))).toEqual(grep(files, holds));
    };
    await fc.assert(fc.asyncProperty(pieces, agrees), { seed: 18, numRuns: 80 });
  });
});

describe("regular expressions", () => {
  test.each(["^def send_\\w+", "MAIL_(HOST|PORT)", "\\(user\\)$", "\\Smail\\b"])(
    "%s matches by line",
    async (source) => {
      const files = { ...FILES, "app/users.py": FILES["app/users.py"].replaceAll("\n", "\r\n") };
      const expression = new RegExp(source, source.includes("MAIL") ? "" : "i");
      const found = await (await project(files)).repository.search(source, { regex: true });
      expect(places(found)).toEqual(grep(files, (line) => expression.test(line)));
      expect(found.total).toBeGreaterThan(0);
    },
  );

  test("one that runs away is stopped, and a malformed one is explained", async () => {
    const { repository } = await project({ "a.py": `# ${"a".repeat(60)}!\n` });
    await expect(repository.search("(a+)+$", { regex: true })).rejects.toThrow(/takes too long/);
    await expect(repository.search("send(", { regex: true })).rejects.toThrow(/Unterminated group.*Escape/);
    expect((await repository.search("a+!", { regex: true })).total).toBe(1);
  });
});

describe("the code of the best hits", () => {
  const filler = (from) => Array.from({ length: 60 }, (_, n) => `    step(${from + n})`).join("\n");
  const LONG = {
    ...SHOP,
    "shop/ship.py": `def ship(parcel):\n${filler(0)}\n    customs = declare_customs(parcel)\n${filler(60)}\n`,
  };

  test("a short function comes whole, with its callers", async () => {
    const found = await (await project(SHOP)).repository.search("apply a discount to a price", { source: true });
    expect(found.results[0]).toMatchObject({
      source: SHOP["shop/cart/prices.py"].split("\n\n")[0],
      sourceLines: [[1, 4]],
      callers: [{ id: "shop/cart/checkout.py:place_order", line: 5 }],
    });
    expect(searchText(found)).toContain(
      "  4     return to_cents(price * (1 - rate))\n  called by: shop/cart/checkout.py:place_order [5]",
    );
  });

  test("of a long one come the lines that the question or the stack trace points at", async () => {
    const { repository } = await project(LONG);
    const [hit] = (await repository.search("customs declaration for shipping", { source: true })).results;
    expect(hit.source).toContain("declare_customs(parcel)");
    expect(hit.source.split("\n").length).toBeLessThan(20);
    const { functions } = await repository.locate('It fails\n  File "/srv/shop/ship.py", line 100, in ship', {
      source: true,
    });
    expect(functions[0].source).toContain("step(97)");
  });

  test("without being asked for, there is none", async () => {
    const { repository } = await project(SHOP);
    expect(JSON.stringify([await repository.search("discount"), await repository.locate("discount")])).not.toContain(
      '"source',
    );
  });

  test("locate names each hit once", async () => {
    const text = locateText(await (await project(SHOP)).repository.locate("`apply_discount` rounds down"));
    expect(text.match(/shop\/cart\/prices\.py/g)).toHaveLength(1);
    expect(text).toMatch(/^ *\d+% shop\/cart\/prices\.py:apply_discount \[1-4\]/);
  });

  test.each([100, 150, 250, 400, 800])("the text keeps to %i tokens", async (budget) => {
    const { repository } = await project(LONG);
    for (const query of ["reset token price discount ship parcel", "step", "token"]) {
      expect(tokensOf(searchText(await repository.search(query, { source: true }), budget))).toBeLessThanOrEqual(
        budget,
      );
      expect(tokensOf(locateText(await repository.locate(query, { source: true }), budget))).toBeLessThanOrEqual(
        budget,
      );
    }
  });
});
