import { basename } from "node:path";
import { expect, test } from "vitest";
import { convertId } from "../../src/operations/id/id.ts";
import { folder, git, repository, write } from "../workspace/folder.ts";

test("gives the parts and both spellings, with null for what is absent", async () => {
  expect(
    await convertId("GLOBAL::window\n", { authority: "https://example.com/a/b.git", directory: folder() }),
  ).toEqual({
    path: null,
    type: "GLOBAL",
    name: "window",
    parent: null,
    compact: "GLOBAL::window",
    uri: "grafema://example.com/a/b/_/GLOBAL::window",
  });
});

test("the authority is the configured one, else the remote's, else the folder's", async () => {
  const directory = repository({ "a.py": "" });
  const uri = async () => (await convertId("a.py", { directory })).uri;
  expect(await uri()).toBe(`grafema://localhost/${basename(directory)}/a.py#MODULE`);
  git(directory, "remote", "add", "origin", "https://me:secret@example.com/north/shop.git");
  expect(await uri()).toBe("grafema://example.com/north/shop/a.py#MODULE");
  write(directory, { ".rpgraph/config.toml": 'authority = "example.org/shop"' });
  expect(await uri()).toBe("grafema://example.org/shop/a.py#MODULE");
});

test("a stranger's URI is split at a file on disk, and other text is a usage error", async () => {
  const directory = folder({ "src/a.py": "" });
  expect((await convertId("grafema://example.com/x/src/a.py#CLASS-%3EA", { directory })).path).toBe("src/a.py");
  await expect(convertId("src/b.py", { directory })).rejects.toMatchObject({ code: "usage" });
  await expect(convertId("MODULE#a", { directory, authority: "" })).rejects.toThrow("not an authority");
});
