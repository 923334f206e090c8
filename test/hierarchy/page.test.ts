import { createRequire } from "node:module";
import { expect, onTestFinished, test } from "vitest";
import { project } from "../repo.ts";
import { executablePath, launch } from "../viewer/browser.ts";
import { SHOP } from "./shop.ts";

const WEB = `
-- shop/web/app.py --
from flask import Flask, render_template
from shop.billing.invoices import issue_invoice

app = Flask(__name__)

@app.post("/invoices")
def create_invoice():
    return render_template("invoice.html", invoice=issue_invoice(1))

if __name__ == "__main__":
    app.run()
-- shop/web/templates/invoice.html --
<p>{{ invoice }}</p>
`;
const ODD = '"]```<b>|[a](b) end';
const ODD_AREAS = `[[area]]\nname = '${ODD}'\npurpose = '${ODD}'\nfiles = ["shop/billing/"]\n`;

test("the page has purposes, entry points, routes and what to read first", async () => {
  const { repository } = await project(SHOP + WEB.slice(1));
  expect(await repository.mapPage()).toMatchSnapshot();
  expect(await repository.mapPage({ feature: "Billing", depth: 3 })).toMatchSnapshot();
});

test("a committed page is current until the design changes", async () => {
  const { cli, write } = await project(SHOP);
  const check = () => cli(["map", "--format", "markdown", "--check", "PAGE.md"]);
  write({ "PAGE.md": `\uFEFF${cli(["map", "--format", "markdown"]).stdout.replaceAll("\n", "\r\n")}` });
  write({ "shop/auth/passwords.py": "\n\ndef hash_password(word):\n    return word * 2\n" });
  expect(check()).toMatchObject({ status: 0, stdout: "PAGE.md is current.\n" });
  write({ "shop/mail/send.py": "A = 1\n" });
  expect(check()).toMatchObject({ status: 1, stdout: expect.stringContaining("PAGE.md is out of date, from line 5") });
  expect(cli(["map", "--format", "markdown", "--budget", "9"]).status).toBe(2);
});

test("markup in a name or a purpose stays text", async () => {
  const { repository, write } = await project(SHOP);
  write({ ".rpgraph/areas.toml": ODD_AREAS });
  const escaped = '"\\]\\`\\`\\`\\<b\\>\\|\\[a\\](b) end';
  const page = await repository.mapPage();
  expect(page).toContain(`## ${escaped}\n\n${escaped}\n`);
  expect(page).not.toContain("<b>");
});

test.skipIf(!executablePath && !process.env.CI)(
  "Mermaid draws the diagram, whatever the areas are called",
  async () => {
    const { repository, write } = await project(SHOP);
    write({ ".rpgraph/areas.toml": ODD_AREAS });
    const [, chart] = /^```mermaid\n(.*?)^```$/ms.exec(await repository.mapPage());
    const browser = await launch();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("@mermaid-js/tiny/dist/mermaid.tiny.js") });
    await page.evaluate(async (text) => {
      document.body.innerHTML = (await globalThis.mermaid.render("chart", text)).svg;
    }, chart);
    expect((await page.locator(".node").allTextContents()).sort()).toEqual([ODD, "Auth", "Storage"]);
    expect(await page.locator("path.flowchart-link").count()).toBe(3);
  },
);
