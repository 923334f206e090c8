// The compact and URI spellings of an ID, which other tools use, and their mapping to native IDs.
import { groupBy } from "./collections.ts";
import { RpgraphError } from "./errors.ts";
import { splitId } from "./ids.ts";
import { DEFINITION_KINDS } from "./types.ts";

export const ID_STYLES = ["native", "compact", "uri"] as const;
export type IdStyle = (typeof ID_STYLES)[number];

/** An ID as Grafema has them, whichever way it was spelled. A file has no `name`; a global or a package has no `path`. */
export interface SemanticId {
  path?: string;
  type: string;
  name?: string;
  /** The nearest enclosing definition. */
  parent?: string;
  /** `hash` and `ordinal` tell apart definitions that would collide. */
  hash?: string;
  ordinal?: number;
  /** Spelled `TYPE::name` rather than `TYPE->name`. */
  scoped?: true;
  /** The authority of the URI that it was read from. */
  authority?: string;
}

/** What it takes to find where a URI's authority ends and its path begins. */
export interface IdContext {
  authorities?: Iterable<string>;
  isFile?: (path: string) => boolean;
}

interface Node {
  id: string;
  kind: string;
}

const SCHEME = "grafema://";
const MAX_LENGTH = 8192;
const SEGMENTS = new Map([
  ["github.com", 3],
  ["gitlab.com", 3],
  ["bitbucket.org", 3],
  ["localhost", 2],
]);
const TYPE = "[A-Z][A-Z0-9_]*";
const IN_FILE = new RegExp(`^(.+?)->(${TYPE})->(.+)$`, "s");
const FILELESS = new RegExp(`^(${TYPE})(->|::)(.+)$`, "s");
const FRAGMENT = new RegExp(`^(${TYPE})(-?>|::)(.+)$`, "s");

/** Undefined if the text is in neither spelling. Throws for a URI that cannot be read, rather than guess. */
export function parseSemanticId(text: string, context: IdContext = {}): SemanticId | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  if (text.slice(0, SCHEME.length).toLowerCase() === SCHEME) return parseUri(text, context);
  if (/^MODULE#./s.test(text)) return { path: unescapeCompact(text.slice("MODULE#".length)), type: "MODULE" };
  const [, path, type, symbol] = IN_FILE.exec(text) ?? [];
  if (path && type && symbol) return { path: unescapeCompact(path), type, ...parseSymbol(symbol) };
  return parseTyped(FILELESS, text);
}

function parseTyped(form: RegExp, text: string): SemanticId | undefined {
  const [, type, separator, symbol] = form.exec(text) ?? [];
  return type && symbol ? { type, ...parseSymbol(symbol), ...(separator === "::" && { scoped: true }) } : undefined;
}

function parseSymbol(symbol: string): Partial<SemanticId> {
  const [, tagged = symbol, ordinal] = /^(.+)#([1-9]\d{0,8})$/s.exec(symbol) ?? [];
  const [, name = tagged, tags = ""] = (tagged.endsWith("]") && /^(.+?)\[((?:in|h):.+)\]$/s.exec(tagged)) || [];
  const parent = /(?:^|,)in:(.+?)(?:,h:|$)/s.exec(tags)?.[1];
  const hash = /(?:^|,)h:([^,]+)/.exec(tags)?.[1];
  return {
    name: unescapeCompact(name),
    ...(parent && { parent: unescapeCompact(parent) }),
    ...(hash && { hash }),
    ...(ordinal && { ordinal: Number(ordinal) }),
  };
}

function parseUri(uri: string, context: IdContext): SemanticId {
  const [, place, fragment] = /^([^#]+)#(.*)$/s.exec(uri.slice(SCHEME.length)) ?? [];
  if (place && fragment) {
    const symbol = unescapeUri(fragment);
    const id = symbol === "MODULE" ? { type: "MODULE" } : parseTyped(FRAGMENT, symbol);
    if (id && !id.scoped) return { ...splitPlace(unescapeUri(place), uri, context), ...id };
  }
  const [, authority, symbol] = /^([^#]+?)\/_\/([A-Z].*)$/s.exec(uri.slice(SCHEME.length)) ?? [];
  const id = symbol && parseTyped(FRAGMENT, unescapeUri(symbol));
  if (id && authority) return { ...id, authority: unescapeUri(authority) };
  throw new RpgraphError(
    "usage",
    `${JSON.stringify(uri)} is not a complete ID. A URI reads ${SCHEME}AUTHORITY/PATH#MODULE or ${SCHEME}AUTHORITY/PATH#TYPE-%3ENAME.`,
  );
}

function splitPlace(
  place: string,
  uri: string,
  { authorities = [], isFile }: IdContext,
): { authority: string; path: string } {
  const parts = place.split("/");
  const splitAt = (count: number): { authority: string; path: string } => ({
    authority: parts.slice(0, count).join("/"),
    path: parts.slice(count).join("/"),
  });
  const known = [...authorities].filter((authority) => place.startsWith(`${authority}/`));
  const count = Math.max(0, ...known.map((authority) => authority.split("/").length));
  const inGraph = (): { authority: string; path: string }[] =>
    parts.map((_, index) => splitAt(index + 1)).filter(({ path }) => path && isFile?.(path));
  const usual = count || SEGMENTS.get(parts[0]?.toLowerCase() ?? "");
  const [split, other] = usual ? [splitAt(usual)] : inGraph();
  if (split?.path && !other) return split;
  throw new RpgraphError(
    "usage",
    `Cannot tell where the authority ends and the path begins in ${JSON.stringify(uri)}. Name the authority with --authority.`,
  );
}

export function formatCompact(id: SemanticId): string {
  if (id.path === undefined) return formatSymbol(id);
  const path = escapeCompact(id.path, /(?<=-)>|(?<=^MODULE)#|(?<=^grafema):/gi);
  return id.name === undefined ? `MODULE#${path}` : `${path}->${formatSymbol(id)}`;
}

export function formatUri(id: SemanticId, authority: string): string {
  const place = escapeUri(`${authority}/${id.path ?? "_"}`, /[%#?\s\p{Cc}]/gu);
  const symbol = escapeUri(formatSymbol(id), /[%#>[\]\s\p{Cc}]/gu);
  return `${SCHEME}${place}${id.path === undefined ? "/" : "#"}${symbol}`;
}

function formatSymbol({ path, type, name, parent, hash, ordinal, scoped }: SemanticId): string {
  if (name === undefined) return type;
  const tags = [parent && `in:${escapeCompact(parent, /,(?=h:)/g)}`, hash && `h:${hash}`].filter(Boolean);
  const symbol =
    escapeCompact(name, /\[(?=in:|h:)|#(?=\d+$)/g) +
    (tags.length ? `[${tags.join(",")}]` : "") +
    (ordinal ? `#${ordinal}` : "");
  // With no path before it, an arrow in the symbol would make the type look like one.
  return type + (scoped ? "::" : "->") + (path === undefined ? symbol.replaceAll("->", "-%3E") : symbol);
}

/** The compact spelling escapes a character only where it would be misread, so `operator[]` and `#x` stay as they are. */
function escapeCompact(text: string, misread: RegExp): string {
  return text.replace(/%(?=25|23|2C|3A|3E|5B)/gi, "%25").replace(misread, encodeURIComponent);
}

function unescapeCompact(text: string): string {
  return text.replace(/%(25|23|2C|3A|3E|5B)/gi, decodeURIComponent);
}

function escapeUri(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}

/** A `%` that begins no valid escape stands for itself. */
function unescapeUri(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** The semantic ID of each file and definition, by its native ID. Pass all of a file's nodes, as they may collide. */
export function semanticIdsOf(nodes: Iterable<Node>): Map<string, SemanticId> {
  const ids = new Map<string, SemanticId>();
  for (const { id, kind } of nodes) {
    const { path, localId } = splitId(id);
    if (kind === "file" || kind === "resource") ids.set(id, { path, type: "MODULE" });
    else if (localId && (DEFINITION_KINDS as readonly string[]).includes(kind)) {
      ids.set(id, { path, type: kind.toUpperCase(), ...splitLocalId(localId) });
    }
  }
  for (const rivals of groupBy(ids, ([, id]) => formatCompact(id)).values()) {
    if (rivals.length === 1) continue;
    const hashes = rivals.map(([native]) => hashOf(native));
    const length = new Set(hashes.map((hash) => hash.slice(0, 4))).size === rivals.length ? 4 : undefined;
    for (const [index, [, id]] of rivals.entries()) id.hash = hashes[index]?.slice(0, length);
  }
  return ids;
}

function splitLocalId(localId: string): Partial<SemanticId> {
  const [, dotted = localId, ordinal] = /^(.*[^.])#([1-9]\d{0,8})$/s.exec(localId) ?? [];
  // The dot in `[Symbol.iterator]` separates nothing.
  const names = dotted.match(/(?:\[[^[\]]*\]|[^.])+/gs) ?? [dotted];
  const parent = names.at(-2)?.replace(/(?<=.)#\d+$/, "");
  return { name: names.at(-1), ...(parent && { parent }), ...(ordinal && { ordinal: Number(ordinal) }) };
}

/** 64-bit FNV-1a, lowest digits first. Exported IDs hold it, so it must never change. */
function hashOf(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return [...hash.toString(16).padStart(16, "0")].reverse().join("");
}

/**
 * The native IDs among a file's nodes that a semantic ID can mean: one, or none, or the candidates if it is ambiguous.
 * Other tools have their own hashes and type names, and omit `in:`, so each of these only narrows the choice.
 */
export function nativeIdsOf(wanted: SemanticId, nodes: Iterable<Node>): string[] {
  let found = [...semanticIdsOf(nodes)].filter(
    ([, id]) =>
      id.path === wanted.path &&
      id.name === wanted.name &&
      (id.ordinal ?? 1) === (wanted.ordinal ?? 1) &&
      (wanted.parent === undefined || id.parent === wanted.parent) &&
      familyOf(id.type) === familyOf(wanted.type),
  );
  for (const field of ["type", "parent", "hash", "ordinal"] as const) {
    const closer = found.filter(([, id]) => id[field] === wanted[field]);
    if (closer.length > 0) found = closer;
  }
  return found.map(([native]) => native);
}

function familyOf(type: string): string {
  if (type === "METHOD") return "FUNCTION";
  if (type === "CONSTANT") return "VARIABLE";
  return /^(INTERFACE|STRUCT|TRAIT|ENUM|TYPE|TYPE_ALIAS)$/.test(type) ? "CLASS" : type;
}

/** Respells the IDs in `ids`. Any other, such as a feature's, has only one spelling and comes back unchanged. */
export function speller(
  ids: ReadonlyMap<string, SemanticId>,
  style: IdStyle,
  authority: string,
): (id: string) => string {
  return (native) => {
    const id = style === "native" ? undefined : ids.get(native);
    return !id ? native : style === "compact" ? formatCompact(id) : formatUri(id, authority);
  };
}

/** `host/owner/repo`, without credentials, port or `.git`. Undefined for a remote that is a local path. */
export function authorityOfRemote(url: string): string | undefined {
  const [, host, path] =
    /^(?!file:)[a-z][\w+.-]*:\/\/(?:.*@)?(\[[^\]]+\]|[^/:@]+)(?::\d*)?\/([^?#]+)/i.exec(url) ??
    /^(?:[^/]*@)?([^/\\:@]{2,}):(?!\/\/)(.+)$/.exec(url) ??
    [];
  const repository = path?.replace(/^\/+|(\.git)?\/*$/g, "");
  return host && repository ? `${host.toLowerCase()}/${repository}` : undefined;
}
