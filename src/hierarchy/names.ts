// Spells the names that authors gave to files and folders as names in the map.
import { FUNCTION_WORDS, singular, wordSet } from "../words/lexicon.ts";
import { splitWords } from "../words/words.ts";
import { nameOf } from "./places.ts";

const ACRONYMS = wordSet(`
  api asgi ast aws cgi cli cors cpu csp csrf css csv db dns dom ftp gis gpu grpc gui html http https id io ip ipc jdbc
  js json jsx jwt ldap llm lsp mcp mime orm os pdf rdf rpc rss sdk sfc smtp sql ssh ssl ssr svg tcp tls toml udp ui uri
  url utf8 uuid vm wasm wsgi xml yaml
`);
/** Files that stand for their folder. */
const INDEX_FILES = wordSet("init index mod lib doc packageinfo");

/** A file's name without its extensions. */
export function baseName(path: string): string {
  return nameOf(path).replace(/(?<=.)(\.d)?\.[^.]+$/, "");
}

export function isIndexFile(path: string): boolean {
  return INDEX_FILES.has(splitWords(baseName(path)).join(""));
}

/** What two spellings of one name have in common, such as `UserSettings` and `user_setting`. */
export function nameKey(name: string): string {
  return splitWords(name).map(singular).join("") || name;
}

function spell(word: string, written: string): string {
  const capitals = word.toUpperCase();
  if (ACRONYMS.has(word) || (word.length > 1 && written.includes(capitals) && /[a-z]/.test(written))) return capitals;
  return word.endsWith("s") && ACRONYMS.has(word.slice(0, -1)) ? `${capitals.slice(0, -1)}s` : word;
}

/** The words of a name as a reader would write them: `TTDDialog` is "TTD dialog". */
export function label(written: string): string {
  if (/^\w[+#]+$/.test(written)) return written;
  const words = splitWords(written).map((word) => spell(word, written));
  return words.join(" ") || written.replace(/[\p{C}\s/]+/gu, "") || "unnamed";
}

export function capitalize(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** The name of an area as that of a category. */
export function uncapitalize(name: string): string {
  return /^.\p{Lu}/u.test(name) ? name : name.charAt(0).toLowerCase() + name.slice(1);
}

/** Whether a word can name a group on its own. */
export function isTelling(word: string): boolean {
  return word.length > 1 && !FUNCTION_WORDS.has(word) && !/^v?\d+$/.test(word);
}
