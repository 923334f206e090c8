import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { CLI, project, tempFolder } from "../repo.ts";
import { served, shop } from "./shop.ts";

/** Unlike `fetch`, it sends the path and headers as they are given. */
async function ask(url, path, { body, ...options } = {}) {
  const [response] = await once(request(url, { path, ...options }).end(body), "response");
  return { status: response.statusCode, body: await text(response) };
}

test("answers only its own page, and changes nothing", async () => {
  const { url } = await served((await shop()).repository);
  const { host, hostname } = new URL(url);
  expect(hostname).toBe("127.0.0.1");
  const status = async (options, path = "/api/overview") => (await ask(url, path, options)).status;
  for (const headers of [
    {},
    { host: "localhost:8000" },
    { origin: `http://${host}`, "sec-fetch-site": "same-origin" },
  ]) {
    expect(await status({ headers })).toBe(200);
  }
  const foreign = [
    { host: "other.example" },
    { host: "localhost.other.example" },
    { origin: "http://other.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
  ];
  for (const headers of foreign) expect(await status({ headers }), JSON.stringify(headers)).toBe(403);
  expect(await status({ headers: { host: "other.example" } }, "/")).toBe(403);
  for (const method of ["POST", "PUT", "DELETE", "OPTIONS"]) expect(await status({ method })).toBe(405);
  expect(await status({ method: "POST", body: "x".repeat(2 ** 20 + 1) }, "/api/search")).toBe(413);
  expect(await status({ method: "POST", body: " " }, "/api/search")).toBe(400);
});

test("serves nothing but indexed files", async () => {
  const { root, repository } = await shop();
  const outside = join(tempFolder(), "outside.py");
  writeFileSync(outside, "KEY = 'unindexed'\n");
  if (process.platform !== "win32") symlinkSync(outside, join(root, "link.py"));
  const { url } = await served(repository);
  const file = (path) => `/api/file?q=${encodeURIComponent(path)}`;
  expect((await ask(url, file("pay/card.py"))).body).toContain("4242");
  expect(await ask(url, file(".env"))).toEqual({ status: 200, body: expect.not.stringContaining("unindexed") });
  const others = [".git/config", "pay/../.env", outside, "link.py", "", "\0"];
  for (const path of [...others.map(file), "/.env", "/../.env", "/pay/card.py", "//", "/%", "/api/constructor"]) {
    expect((await ask(url, path)).status, path).toBe(404);
  }
});

test("the version changes with the code, and not with a query", async () => {
  const { repository, write } = await shop();
  const { url } = await served(repository);
  const version = async () => (await ask(url, "/api/version")).body;
  const first = await version();
  write({ "shop/main.py": "\n\n\n# as many lines\n" });
  const second = await version();
  expect(second).not.toBe(first);
  expect((await ask(url, "/api/impact")).status).toBe(200);
  expect(await version()).toBe(second);
});

test("a shared page holds source only when asked, and never a path of this machine", async () => {
  const { root, repository } = await shop();
  const data = (page) => String(gunzipSync(Buffer.from(/id="snapshot">([^<]*)/.exec(page)[1], "base64")));
  const [without, withSource] = [await repository.viewPage(), await repository.viewPage({ source: true })];
  for (const quoted of ["4242", "private remark", "Pay for the items in a basket."]) {
    expect(data(without)).not.toContain(quoted);
    expect(data(withSource)).toContain(quoted);
  }
  expect(data(withSource)).not.toContain(root);
  expect(data(withSource)).not.toContain("unindexed");
  expect(await repository.viewPage()).toBe(without);
});

test("the command serves until it is stopped, and explains wrong usage", async () => {
  const { root, cli } = await shop();
  const child = spawn(process.execPath, [CLI, "view", "--port", "0", "--json"], { cwd: root });
  onTestFinished(() => child.kill());
  const { url } = JSON.parse(String(await once(child.stdout, "data")));
  expect((await ask(url, "/")).body).toContain("<!doctype html>");
  const taken = cli(["view", "--port", new URL(url).port]);
  expect(taken).toMatchObject({ status: 1, stderr: expect.stringContaining("Choose another with --port") });
  for (const flags of [["--port", "70000"], ["--source"], ["-o", "shop/cart.py"], ["-o", "a.html", "--port", "1"]]) {
    expect(cli(["view", ...flags]).status, flags.join(" ")).toBe(2);
  }
  child.kill("SIGINT");
  expect((await once(child, "exit"))[0]).toBe(process.platform === "win32" ? null : 0);
});

test("uncommitted work names its routes and resources, and the tests that only may run it", async () => {
  const app = (body) =>
    `from flask import Flask\napp = Flask(__name__)\n\n@app.get("/books")\ndef list_books():\n    ${body}\n`;
  const { repository, write } = await project(
    {
      "app.py": app("return []"),
      "settings.yml": "a: 1\n",
      "README.md": "Call `list_books()`.\n",
      "test_app.py": "import app\n\ndef test_any():\n    getattr(app, input())()\n",
    },
    { git: true },
  );
  write({ "app.py": app("return [1]"), "settings.yml": "a: 2\n" });
  const { groups } = JSON.parse((await ask((await served(repository)).url, "/api/impact")).body);
  expect(Object.fromEntries(groups.map(({ title, marks }) => [title, marks.map(({ id }) => id)]))).toMatchObject({
    Routes: ["route:GET /books"],
    "Files that are not source": ["README.md"],
    "Other tests that may run it": [expect.stringContaining("test_app.py")],
  });
});
