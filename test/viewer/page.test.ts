import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { project, tempFolder } from "../repo.ts";
import { executablePath, launch, NO_BROWSER } from "./browser.ts";
import { MARKUP, marked, savedMap, served, shop } from "./shop.ts";

const skipped = !executablePath && !process.env.CI;
if (skipped) process.stderr.write(`The viewer's browser tests were skipped. ${NO_BROWSER}\n`);

describe.skipIf(skipped)("in Chromium", { retry: 1 }, () => {
  let browser = null;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());

  /** The test fails if the page throws, breaks its policy, or asks for anything that lies elsewhere. */
  async function open(url, options = {}) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url.split("#")[0]) || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    const eventually = (read) => expect.poll(read, { timeout: 30_000 });
    const texts = (selector) => eventually(() => page.locator(selector).allTextContents());
    return { page, texts, eventually };
  }

  function share({ cli }, ...flags) {
    const file = join(tempFolder(), "map.html");
    expect(cli(["view", "-o", file, ...flags]).status).toBe(0);
    return pathToFileURL(file).href;
  }

  test("zooms from areas to a definition, with an address for each view", async () => {
    const { url } = await served((await shop()).repository);
    const { page, texts } = await open(url);
    await texts(".depth0 b").toEqual(["Shopping", "Payments"]);
    await page.getByLabel("Tests").click();
    await texts(".depth0 b").toEqual(["Shopping", "Payments", "Tests"]);
    await page.locator('.cell[data-id="feature:Shopping"] b').click();
    await texts(".features li").toEqual(["sell goods"]);
    await texts(".panel .quiet").toContain("Written by a model.");
    await texts(".panel .path").toEqual(["shop/"]);
    await page.locator('.cell[data-id="shop/cart.py"]').click();
    await page.locator('.cell[data-id="shop/cart.py:checkout"]').click();
    await texts(".crumbs a:not(:first-child)").toEqual(["Shopping", "baskets", "checkout", "cart.py", "checkout"]);
    await texts(".doc").toEqual(["Pay for the items in a basket."]);
    await texts(".source .keyword").toEqual(["def", "return"]);
    await texts(".users b").toEqual(["main.py", "test_checkout"]);
    await page.reload();
    await page.locator(".source a", { hasText: "charge_card" }).click();
    await texts(".panel h2").toEqual(["charge_card"]);
    await page.goBack();
    await texts(".uses b").toEqual(["charge_card"]);
    await page.getByRole("link", { name: "Folders", exact: true }).click();
    await texts(".crumbs a:not(:first-child)").toEqual(["shop", "cart.py", "checkout"]);
  });

  test("draws possible callers apart", async () => {
    const { url } = await served((await shop()).repository);
    const { page, texts } = await open(`${url}#at=pay/card.py:Card.refund`);
    await texts(".users b").toEqual(["charge_card"]);
    await texts(".possible b").toEqual(["cancel"]);
    await texts(".wire.dashed").toHaveLength(1);
    await page.locator(".possible a").click();
    await texts(".panel h2").toEqual(["cancel"]);
  });

  test("works by keyboard, in both themes", async () => {
    const { url } = await served((await shop()).repository);
    const { page, texts, eventually } = await open(url, { colorScheme: "dark", reducedMotion: "reduce" });
    await texts(".depth0 b").toEqual(["Shopping", "Payments"]);
    for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await texts(".panel h2").toEqual(["Payments"]);
    await page.keyboard.press("Escape");
    await texts(".kind").toEqual(["repository"]);
    await page.keyboard.press("d");
    await texts(".tie title").toEqual(["Shopping → Payments: 1 pair of files"]);
    await page.keyboard.press("f");
    await texts(".tie title").toEqual(["shop → pay: 1 pair of files"]);
    const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    await eventually(background).toBe("rgb(17, 19, 24)");
    await page.getByLabel("Switch theme").click();
    await page.reload();
    await eventually(background).toBe("rgb(255, 255, 255)");
  });

  test("lights up the answer to a question or an issue", async () => {
    const { url } = await served((await shop()).repository);
    const { page, texts } = await open(url);
    const ask = async (text) => {
      await page.locator("#search").fill(text);
      await page.keyboard.press("Enter");
    };
    await ask("4242");
    await texts(".results b").toEqual(["charge_card"]);
    await texts(".depth0.hit b").toEqual(["Payments"]);
    await ask('Paying fails\nTraceback:\n  File "shop/cart.py", line 7, in checkout');
    await texts(".results h3").toEqual([
      expect.stringMatching(/^Likely functions/),
      expect.stringMatching(/^Likely files/),
    ]);
    expect(await page.locator(".results b").first().textContent()).toBe("checkout");
    await ask("zzyzx");
    await texts(".results .notice strong").toEqual(["Nothing matches"]);
  });

  test("follows edits and commits, with both overlays", async () => {
    const { repository, write, commit } = await shop();
    const { page, texts } = await open(`${(await served(repository)).url}#overlay=unreached`);
    await texts(".results .alert b").toContain("_forgotten");
    await texts(".depth0.alert b").toEqual(["Shopping"]);
    await page.getByRole("link", { name: "Uncommitted" }).click();
    await texts(".results .notice strong").toEqual(["No uncommitted changes to code"]);
    write({ "pay/card.py": "def charge_card(amount):\n    return amount + 1\n" });
    await texts(".results .doubt b").toContain("checkout");
    await texts(".results .test b").toContain("test_checkout");
    await page.getByText("Light up 1 more").click();
    await texts(".depth0.test b").toEqual(["Tests"]);
    await page.locator(".results .alert a", { hasText: "charge_card" }).click();
    await texts(".line").toEqual(["def charge_card(amount):", "    return amount + 1"]);
    commit();
    await texts(".results .notice strong").toEqual(["No uncommitted changes to code"]);
    write({ "pay/card.py": "def other():\n    pass\n" });
    await texts("main .notice strong").toEqual(["This is not in the graph"]);
  });

  test("says when there is no code, no git or no server", async () => {
    const { repository, write } = await project({ "notes.txt": "" });
    const viewer = await served(repository);
    const { texts } = await open(`${viewer.url}#overlay=impact`);
    await texts(".notice strong").toEqual(["There is no code to show"]);
    write({ "a.py": "def f():\n    pass\n" });
    await texts(".results .error p").toEqual([expect.stringContaining("not in a git repository")]);
    await viewer.close();
    await texts(".banner").toEqual([expect.stringContaining("The server does not answer")]);
    const again = await repository.view({ port: Number(new URL(viewer.url).port) });
    onTestFinished(() => again.close());
    await texts(".banner").toEqual([]);
  });

  test.skipIf(process.platform === "win32").each(["served", "shared"])(
    "keeps markup as text in a %s page",
    async (how) => {
      const made = await marked();
      const url = how === "served" ? (await served(made.repository)).url : share(made, "--source");
      const { page, texts } = await open(url);
      const visit = async (route, selector, text) => {
        await page.goto(`${url}#${new URLSearchParams(route)}`);
        await texts(selector).toContainEqual(expect.stringContaining(text));
        expect(await page.locator("#app :is(img, script, style)").count()).toBe(0);
      };
      await visit({}, ".cell b", MARKUP);
      await visit({ show: "dependencies" }, ".tie title", `${MARKUP} → constructor`);
      await visit({ at: `feature:${MARKUP}` }, ".features li", made.closing);
      await visit({ at: made.file }, ".source .comment", made.closing);
      await visit({ at: "plain.js:plain" }, ".users a", MARKUP);
      await page.locator(".users a", { hasText: "Box" }).click();
      await texts(".doc").toEqual([MARKUP]);
      await visit({ q: MARKUP }, ".results a", "onerror");
      await visit({ at: MARKUP }, ".notice p", MARKUP);
      expect(await page.evaluate(() => window.ran)).toBeUndefined();
    },
  );

  test("the panel names what the diagram draws, in the same direction, and never a group's own parts", async () => {
    const { repository, write } = await shop();
    write({
      "shop/tax.py": "from pay.card import Card\nfrom shop.cart import cancel\n",
      "pay/bank.py": "from shop.main import checkout\n",
      ".rpgraph/map.jsonl": savedMap(
        {
          "shop/main.py": "Shopping/front/start",
          "shop/cart.py": "Shopping/baskets/sum",
          "shop/tax.py": "Shopping/tax/sum",
          "pay/card.py": "Payments/cards/charge",
          "pay/bank.py": "Banking/banks/wire",
        },
        ["sell goods"],
      ),
    });
    const { url } = await served(repository);
    const { page, texts } = await open(`${url}#show=dependencies`);
    await texts(".tie title").toContain("Shopping → Payments: 2 pairs of files");
    const ties = (await page.locator(".tie title").allTextContents()).map((title) => /(.*) → (.*): (\d+)/.exec(title));
    expect(ties).toHaveLength(2);
    for (const area of ["Shopping", "Payments", "Banking"]) {
      await page.goto(`${url}#at=feature:${area}`);
      await texts(".panel h2").toEqual([area]);
      const rows = (title) => texts(`.panel section:has(h3:has-text("${title},")) .bar`);
      await rows("Uses").toEqual(ties.filter(([, from]) => from === area).map(([, , to, count]) => to + count));
      await rows("Used by").toEqual(ties.filter(([, , to]) => to === area).map(([, from, , count]) => from + count));
    }
  });

  test("keys scroll source, and Back returns to the line that was being read", async () => {
    const body = "    step()\n".repeat(500);
    const { repository } = await project({ "a.py": `def step():\n    pass\n\ndef long():\n${body}` });
    const { page, texts, eventually } = await open(`${(await served(repository)).url}#at=a.py:long`, {
      reducedMotion: "reduce",
    });
    const top = () => page.locator(".code").evaluate((element) => element.scrollTop);
    await texts(".uses b").toEqual(["step"]);
    await page.keyboard.press("PageDown");
    await eventually(top).toBeGreaterThan(500);
    await page.locator(".source .more").click();
    const link = page.locator('.line[data-line="480"] a');
    await link.scrollIntoViewIfNeeded();
    const reading = await top();
    await link.click();
    await texts(".panel h2").toEqual(["step"]);
    await page.goBack();
    await texts(".uses b").toEqual(["step"]);
    await eventually(top).toBe(reading);
  });

  test("on a phone the search box is wide, and a wide diagram keeps its names readable and zooms", async () => {
    const files = Array.from({ length: 12 }, (_, n) => [`part${n}/a.py`, "import core.b\n"]);
    const { repository } = await project({ ...Object.fromEntries(files), "core/b.py": "B = 1\n" });
    const url = `${(await served(repository)).url}#by=folders&show=dependencies`;
    const { page, eventually } = await open(url, { viewport: { width: 420, height: 800 } });
    const height = async () => (await page.locator(".part text").first().boundingBox()).height;
    await eventually(height).toBeGreaterThan(11);
    expect((await page.locator("#search").boundingBox()).width).toBeGreaterThan(350);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(420);
    await page.getByLabel("Fit to the window").click();
    await eventually(async () => (await page.locator(".zoom svg").boundingBox()).width).toBeLessThan(420);
  });

  test("product code comes before tests, and the unreached list says what it means", async () => {
    const { repository, write } = await shop();
    write({ "a_test.py": "from shop.cart import checkout\n\ndef _unused_helper():\n    pass\n" });
    const { page, texts } = await open(`${(await served(repository)).url}#at=shop/cart.py&overlay=unreached`);
    await texts(".users b").toEqual(["main.py", "a_test.py", "test_cart.py"]);
    await texts(".results .alert .quiet").toEqual([expect.stringContaining("entry point")]);
    await texts(".results .alert b").not.toContain("_unused_helper");
    await page.getByText("more, in tests and examples").click();
    await texts(".results .alert b").toContain("_unused_helper");
  });

  test("follows a definition that is renamed, a file that moves, and an old link", async () => {
    const { root, repository, write } = await shop();
    const { url } = await served(repository);
    const { page, texts } = await open(`${url}#at=pay/card.py:charge_card`);
    await texts(".panel h2").toEqual(["charge_card"]);
    const read = (path) => readFileSync(join(root, path), "utf8");
    write({ "pay/card.py": read("pay/card.py").replace("charge_card", "debit") });
    await texts(".panel h2").toEqual(["debit"]);
    await texts(".banner").toEqual(["pay/card.py:charge_card has moved here."]);
    write({ "shop/basket.py": read("shop/cart.py"), "shop/cart.py": null });
    await page.goto(`${url}#at=shop/cart.py:cancel`);
    await texts(".crumbs a:nth-last-child(-n+2)").toEqual(["basket.py", "cancel"]);
    await page.goto(`${url}#at=gone.py:refund`);
    await texts(".missing .node b").toEqual(["refund"]);
  });

  test.each(["served", "shared"])("a %s page lists routes, draws a request's way, and opens resources", async (how) => {
    const made = await project({
      "app.py":
        'from flask import Flask, render_template\nfrom books import find\napp = Flask(__name__)\n\n@app.get("/books/<id>")\ndef show(id):\n    return render_template("book.html", book=find(id))\n\n@app.post("/login")\ndef login():\n    pass\n',
      "books.py":
        "def find(id):\n    return query(id)\n\ndef query(id):\n    return connect()\n\ndef connect():\n    return find(1)\n",
      "templates/book.html": `<form method="post" action="{{ url_for('login') }}">A book</form>\n`,
    });
    const { page, texts } = await open(
      how === "served" ? (await served(made.repository)).url : share(made, "--source"),
    );
    await page.getByRole("link", { name: "Routes" }).click();
    await texts(".results b").toEqual(["GET /books/{id}", "POST /login"]);
    await page.getByLabel("Filter routes").fill("show");
    await page.locator(".results .node").click();
    const chain = () => texts(".chain b:not(:has-text('.html'))");
    await chain().toEqual(["GET /books/{id}", "show", "find", "query"]);
    await page.locator(".further").click();
    await chain().toEqual(["GET /books/{id}", "show", "find", "query", "connect"]);
    await texts(".line").toContain("def show(id):");
    await page.setViewportSize({ width: 420, height: 800 });
    expect(await page.locator(".chain").evaluate((chain) => chain.scrollWidth - chain.clientWidth)).toBe(0);
    await page.locator(".chain a", { hasText: "book.html" }).click();
    await texts(".line").toEqual([expect.stringContaining(">A book</form>")]);
    // The chain left this route out, since a request for the book does not run it.
    await texts(".uses b").toEqual(["POST /login"]);
    await texts(".users b").toEqual(["show"]);
  });

  test("a shared page finds a word in another form, and a file by a piece of its path", async () => {
    const made = await project({
      "utils/jwt/core.py": "def verify(token):\n    pass\n",
      "utils/cookie.py": "def verify(cookie):\n    pass\n\ndef how_is_the_day():\n    pass\n",
    });
    const url = share(made);
    const { page, eventually } = await open(`${url}#q=how is the jwt verified`);
    const first = () => eventually(() => page.locator(".results .node").first().getAttribute("title"));
    await first().toBe("utils/jwt/core.py:verify");
    await page.goto(`${url}#q=ils/cook`);
    await first().toBe("utils/cookie.py");
  });

  test("a shared page works from a file, without source", async () => {
    const url = share(await shop());
    const { page, texts } = await open(url);
    await page.locator("#search").fill("refunding");
    await page.keyboard.press("Enter");
    await page.locator(".results a.node", { hasText: "Card ·" }).click();
    await texts(".users b").toEqual(["charge_card"]);
    await texts(".possible b").toEqual(["cancel"]);
    await texts(".code > .quiet").toEqual(["This page was made without source code."]);
    await page.getByRole("link", { name: "Unreached" }).click();
    await texts(".results .alert b").toContain("_forgotten");
    expect(readFileSync(new URL(url), "utf8")).toContain("Permission is hereby granted");
  });
});
