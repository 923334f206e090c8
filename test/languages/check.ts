import { parseSource } from "../../src/languages/parse.ts";
import { languageOf } from "../../src/languages/registry.ts";
import { linkProject } from "../../src/link/memory.ts";
import { fixtureFiles } from "../fixture.ts";

export async function link(fixture) {
  const texts = fixtureFiles(fixture);
  const files = new Map();
  for (const [path, text] of Object.entries(texts)) {
    const language = languageOf(path);
    if (language) files.set(path, { language, ...(await parseSource(language, text)) });
  }
  return { texts, files, linked: await linkProject(Object.keys(texts), files, (path) => texts[path]) };
}

const idOf = ({ path, localId }) => (localId ? `${path}:${localId}` : path);

/** Prints the fixture's source with what each line defines and links to. Compare it with `toMatchSnapshot`. */
export async function check(fixture) {
  const { texts, files, linked } = await link(fixture);
  return [...files]
    .map(([path, { outline }]) => {
      const { edges, unresolved } = linked.get(path);
      const startOf = (end) => outline.entries.find((entry) => entry.localId === end.localId)?.lines[0] ?? 1;
      const notes = [
        ...outline.entries.map(({ kind, localId, lines, doc }) => [
          lines[0],
          `${kind} ${localId} ${lines.join("-")}${doc && ` ${JSON.stringify(doc)}`}`,
        ]),
        ...edges.flatMap(({ from, to, kind, basis, sites }) =>
          (sites.length > 0 ? sites : [startOf(from)]).map((line) => [
            line,
            `${from.localId ?? "file"} ${kind} ${idOf(to)} (${basis})`,
          ]),
        ),
        ...unresolved.filter((each) => each.call).map(({ line, name }) => [line, `unresolved ${name}`]),
      ];
      const lines = texts[path].trimEnd().split("\n");
      const annotated = lines.flatMap((text, i) => [
        text,
        ...notes.filter(([line]) => line === i + 1).map(([, note]) => `${text.match(/^\s*/)[0]}^ ${note}`),
      ]);
      return [`-- ${path} --`, ...annotated].join("\n");
    })
    .join("\n");
}
