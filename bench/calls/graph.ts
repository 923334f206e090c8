import { interpretersIn, readFirstLines, sourceLanguage } from "../../src/indexer/scripts.ts";
import { parseSource } from "../../src/languages/parse.ts";
import { linkProject } from "../../src/link/memory.ts";
import { Unparsable } from "../../src/syntax/grammar.ts";
import { listFiles } from "../../src/workspace/list.ts";
import { readText } from "../../src/workspace/read.ts";
import { loadSettings } from "../../src/workspace/settings.ts";

/** Parses and links a folder in memory, and writes nothing to it. `files` and `linked` are keyed by path. */
export async function linkFolder(root, languages) {
  const settings = await loadSettings(root);
  const { paths } = await listFiles(root, settings);
  const interpreters = interpretersIn(readFirstLines(root, paths, []));
  const files = new Map();
  for (const path of paths) {
    const language = sourceLanguage(path, settings, interpreters);
    const text = language && (languages?.includes(language) ?? true) ? readText(root, path) : undefined;
    if (text === undefined) continue;
    try {
      const { facts, outline } = await parseSource(language, text);
      files.set(path, { language, facts, outline });
    } catch (error) {
      if (!(error instanceof Unparsable)) throw new Error(`cannot read ${path}`, { cause: error });
    }
  }
  return { files, linked: await linkProject(paths, files, (path) => readText(root, path)) };
}
