import { expect } from "vitest";
import { link } from "./check.ts";

/**
 * Each line of the fixture that ends in a comment `=> A B` must invoke just those definitions, by their local IDs, and
 * `=> -` none. `&A` is a reference that the line must have too. Every file must parse in full, with either line end.
 */
export async function expectMarkedCalls(fixture) {
  await expectOnce(fixture.replace(/(?<!--)\n/g, "\r\n"));
  return expectOnce(fixture);
}

async function expectOnce(fixture) {
  const { texts, files, linked } = await link(fixture);
  const [expected, found] = [{}, {}];
  for (const path of files.keys()) {
    for (const [i, line] of texts[path].split("\n").entries()) {
      const marks = /(?:\/\/|#) => (.*)$/.exec(line.trimEnd())?.[1].split(" ");
      if (!marks) continue;
      const here = linked.get(path).edges.filter(({ sites }) => sites.includes(i + 1));
      const names = here.flatMap(({ kind, to }) => {
        if (kind === "invokes") return to.localId;
        return kind === "references" && marks.includes(`&${to.localId}`) ? `&${to.localId}` : [];
      });
      const place = `${path}:${i + 1} ${line.trim()}`;
      expected[place] = marks.filter((mark) => mark !== "-").sort();
      found[place] = [...new Set(names)].sort();
    }
  }
  expect(Object.keys(expected)).not.toEqual([]);
  expect(found).toEqual(expected);
  expect([...files].filter(([, { outline }]) => outline.broken).map(([path]) => path)).toEqual([]);
  return files;
}
