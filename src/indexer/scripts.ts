// Decides which files are source. A file's extension says so, or where it has none, the program that its `#!` line names.
import { LANGUAGES, type LanguageName, languageOf, languageRunBy } from "../languages/registry.ts";
import { decode } from "../workspace/decode.ts";
import { readStart, stampOf } from "../workspace/read.ts";
import { hasSecretValues, isKeyFile } from "../workspace/secrets.ts";
import type { Settings } from "../workspace/settings.ts";
import { provenStamp } from "./manifests.ts";

/** A file without an extension, its stamp when it was read, and its interpreter or "". */
export type FirstLine = [path: string, stamp: string, interpreter: string];

/** By path. */
export type Interpreters = ReadonlyMap<string, string>;

/** As much of the first line as Linux reads. */
const MAX_LINE = 256;
/** These start the program that follows their options. */
const STARTER = /^(env|busybox|npx|pnpx|bunx|exec|run|poetry|pipenv|bundle|\w+=.*|-.*)$/;

export function mayBeScript(path: string): boolean {
  return path.lastIndexOf(".") <= path.lastIndexOf("/");
}

/** The program that a `#!` line names, without its folder and version, or "". */
export function interpreterOf(bytes: Uint8Array | undefined): string {
  const line = /^#!(.*)/.exec(decode(bytes?.subarray(0, MAX_LINE) ?? new Uint8Array()))?.[1] ?? "";
  const names = (line.match(/\S+/g) ?? []).map((word) => word.replace(/^[^=]*\//, ""));
  return names.find((name) => !STARTER.test(name))?.replace(/-?\d[\d.]*t?$/, "") ?? "";
}

/** Reads only the files whose stamps have changed, and gives `known` itself if none has. */
export function readFirstLines(root: string, paths: readonly string[], known: FirstLine[]): FirstLine[] {
  const before = new Map(known.map((each) => [each[0], each]));
  const now = Date.now();
  const lines = paths.filter(mayBeScript).flatMap((path): FirstLine[] => {
    const [stamp, old] = [stampOf(root, path), before.get(path)];
    if (!stamp) return [];
    if (old?.[1] === stamp.key) return [old];
    return [[path, provenStamp(stamp, now), interpreterOf(readStart(root, path, MAX_LINE))]];
  });
  return lines.length === known.length && lines.every((each, index) => each === known[index]) ? known : lines;
}

export function interpretersIn(lines: FirstLine[]): Interpreters {
  return new Map(lines.flatMap(([path, , interpreter]) => (interpreter ? [[path, interpreter]] : [])));
}

/** Undefined for a file that is not source. */
export function sourceLanguage(path: string, settings: Settings, interpreters: Interpreters): LanguageName | undefined {
  const interpreter = interpreters.get(path);
  const language = languageOf(path, settings.extensions) ?? (interpreter ? languageRunBy(interpreter) : undefined);
  if (!language) return undefined;
  const { toolScripts, holdsSettings } = LANGUAGES[language].layout;
  if (toolScripts?.test(path.slice(path.lastIndexOf("/") + 1))) return undefined;
  // Such a file stays a resource, whose values are withheld.
  return (interpreter || holdsSettings) && (hasSecretValues(path) || isKeyFile(path)) ? undefined : language;
}
