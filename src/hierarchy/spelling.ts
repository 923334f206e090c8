import { FUNCTION_WORDS, singular, wordMap, wordSet } from "../words/lexicon.ts";
import { addTo, best, type FileProfile } from "./profile.ts";

const LONG_FORMS = wordMap(`
  db=database auth=authentication authn=authentication authz=authorization conf=configuration config=configuration
  cfg=configuration cmd=commands cmds=commands i18n=internationalization l10n=localization fs=file_system
  env=environment ctx=context msg=messages err=errors expr=expressions fmt=formatting tpl=templates tmpl=templates
  ops=operations repo=repository doc=docs deps=dependencies compat=compatibility codegen=code_generation net=network
  mem=memory dev=development lang=language gen=generation
`);
const ACRONYMS = wordSet(`
  api asgi ast aws cgi cli cpu csp csrf css csv dns dom ftp gdal geos gis gpu grpc gui html http https id io ip jdbc js
  json jsx jwt kml ldap llm lsp mcp mime npm ogr orm os pdf rpc rss sdk sfc smtp sql ssh ssl ssr svg tcp tls toml udp
  ui uri url utf8 uuid vm wasm wsgi xml yaml
`);
const MIN_PART = 3;

/** How many files use each word in their features: the repository's own dictionary. */
export type Dictionary = Map<string, number>;

export function dictionaryOf(files: FileProfile[]): Dictionary {
  const dictionary: Dictionary = new Map();
  for (const file of files) {
    for (const word of new Set(`${file.features.join(" ")} ${file.text}`.split(" "))) addTo(dictionary, word, 1);
  }
  return dictionary;
}

/** Parts `staticfiles` into words, if the repository uses each of them more than it uses the whole. */
export function splitCompound(word: string, dictionary: Dictionary): string[] {
  const uses = (part: string): number => Math.max(dictionary.get(part) ?? 0, dictionary.get(singular(part)) ?? 0);
  const splits: string[][] = [];
  for (let cut = MIN_PART; cut <= word.length - MIN_PART - 1; cut++) splits.push([word.slice(0, cut), word.slice(cut)]);
  const support = (parts: string[]): number =>
    // Function words are common everywhere, and would part `formatter`.
    parts.some((part) => FUNCTION_WORDS.has(part)) ? 0 : Math.min(...parts.map(uses));
  const split = best(splits, support);
  return split && support(split) >= Math.max(3, 2 * uses(word)) ? split : [word];
}

/** A word as a reader would write it. */
export function spell(word: string): string {
  if (ACRONYMS.has(word)) return word.toUpperCase();
  if (word.endsWith("s") && ACRONYMS.has(word.slice(0, -1))) return `${word.slice(0, -1).toUpperCase()}s`;
  return LONG_FORMS.get(word) ?? word;
}

export function capitalize(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}
