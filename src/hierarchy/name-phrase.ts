// Turns a definition's name into a verb-object phrase.
import type { OutlineEntry } from "../syntax/outline.ts";
import { actionVerb, agentVerb, clearVerb, PREPOSITIONS, WEAK_VERBS, wordMap, wordSet } from "../words/lexicon.ts";
import { splitWords } from "../words/words.ts";

/** Methods that a language calls by itself, by their words run together. `*` stands for the owner. */
const PROTOCOL = wordMap(`
  init=initialize_* initialize=initialize_* constructor=initialize_* construct=initialize_* postinit=initialize_*
  new=create_* destruct=release_* deinit=release_* del=release_* str=describe_*_as_text repr=describe_*_as_text
  tostring=describe_*_as_text tos=describe_*_as_text string=describe_*_as_text fmt=describe_*_as_text
  eq=compare_*_for_equality ne=compare_*_for_equality equals=compare_*_for_equality lt=order_* gt=order_* le=order_*
  ge=order_* compareto=order_* cmp=order_* partialcmp=order_* hash=hash_* hashcode=hash_* len=count_*_items
  iter=iterate_over_* aiter=iterate_over_* iterator=iterate_over_* each=iterate_over_* next=advance_* call=call_*
  getitem=get_*_item setitem=set_*_item delitem=delete_*_item getattr=get_*_attribute setattr=set_*_attribute
  delattr=delete_*_attribute contains=check_*_membership bool=check_*_truth enter=enter_*_context
  aenter=enter_*_context exit=exit_* aexit=exit_* deepcopy=copy_* getstate=save_*_state setstate=restore_*_state
  handle=run_* main=run_* setup=set_up_* teardown=tear_down_* servehttp=serve_*_request
`);
const QUALITIES = wordMap(`
  valid=validity equal=equality visible=visibility available=availability compatible=compatibility unique=uniqueness
  ready=readiness safe=safety usable=usability empty=emptiness
`);
const PREDICATES = wordSet(`
  is are was has have can should must needs supports contains allows accepts matches requires uses exists starts ends
`);
const CONVERTERS = wordSet("to as into");
const MODIFIERS = wordSet("do try maybe safe unsafe async internal");
const VAGUE_OBJECTS = wordSet("all many one value values data item items name type id key state default impl");
const UNTELLING_PARAMETERS = wordSet("self cls this args kwargs ctx mut const obj val arg void int char str func");
/** Nouns that name the result of an action more often than the action. */
const RESULTS = wordSet(
  "connection collection configuration annotation application declaration location migration selection",
);
const TYPE_AFFIXES = wordSet("base abstract impl mixin i");

/** A type's name without the words that only say how it is built. */
export function subjectWords(name: string): string[] {
  const words = splitWords(name);
  const kept = words.filter((word) => !TYPE_AFFIXES.has(word));
  return kept.length > 0 ? kept : words;
}

function typePhrase(entry: OutlineEntry, owner: string[]): string[] {
  const words = subjectWords(entry.name);
  const last = words.at(-1) ?? "";
  const rest = words.slice(0, -1);
  if (words[0] === "test" && rest.length > 0) return words;
  if (/^(tests?|spec)$/.test(last) && rest.length > 0) return ["test", ...rest];
  if (/^(error|exception|warning)$/.test(last)) return ["signal", ...(rest.length > 0 ? [] : owner), ...words];
  if (last === "handler" && rest.length > 0) return ["respond to", ...rest];
  const verb = agentVerb(last) ?? (RESULTS.has(last) ? undefined : actionVerb(last));
  if (verb && rest.length > 0) return [verb, ...rest];
  if (clearVerb(words[0] ?? "") && words.length === 2 && !entry.signature.includes("interface")) return words;
  const describes = /\b(interface|trait|protocol)\s|^(export )?type \w+.*=/.test(entry.signature);
  return [describes ? "describe" : "represent", ...(rest.length > 0 ? [] : owner), ...words];
}

/** What a function with a bare verb for a name works on: `parse(source)`. */
function firstParameter(entry: OutlineEntry): string[] {
  const list = entry.signature.slice(entry.signature.indexOf(entry.name) + entry.name.length);
  for (const name of /\(([^:=,)]*)/.exec(list)?.[1]?.match(/\w{3,}/g) ?? []) {
    if (!UNTELLING_PARAMETERS.has(name)) return splitWords(name);
  }
  return [];
}

/** A verb and its object, with the owner added where the object alone does not say of what. */
function action(verb: string, object: string[], owner: string[]): string[] {
  const first = object[0];
  if (first === undefined) return [verb, ...owner];
  if (object.some((word) => owner.includes(word))) return [verb, ...object];
  if (first === "all") return [verb, ...object, ...(object.length === 1 ? owner : [])];
  const accessor = (verb === "get" || verb === "set") && object.length < 3;
  const vague = PREPOSITIONS.has(first) || (object.length === 1 && VAGUE_OBJECTS.has(first));
  return accessor || vague ? [verb, ...owner, ...object] : [verb, ...object];
}

function predicate(verb: string, rest: string[], owner: string[]): string[] {
  const quality = verb === "is" && rest.length === 1 ? QUALITIES.get(rest[0] ?? "") : undefined;
  if (quality) return ["check", ...owner, quality];
  if (owner.length > 0) return ["check whether", ...owner, verb, ...rest];
  return verb === "is" || verb === "has" ? ["check for", ...rest] : ["check whether it", verb, ...rest];
}

function callablePhrase(entry: OutlineEntry, owner: string[]): string[] {
  let words = splitWords(entry.name);
  if (owner.length > 0) {
    if (entry.name.startsWith("~")) return ["release", ...owner];
    const protocol = PROTOCOL.get(words.join(""));
    if (protocol) return [protocol.replace("*", owner.join(" "))];
    if (words.length === 0 || words[0] === "operator") return ["apply operator to", ...owner];
  }
  while (MODIFIERS.has(words[0] ?? "") && clearVerb(words[1] ?? "")) words = words.slice(1);
  const [first = "", ...rest] = words;
  const subject = owner.length > 0 || splitWords(entry.name).length > 1 ? owner : firstParameter(entry);
  if (entry.name === "main") return ["run program"];
  if (entry.name.endsWith("=")) return action("set", words, owner);
  if (PREDICATES.has(first)) return predicate(first, rest, subject);
  if (entry.name.endsWith("?")) return predicate("is", words, owner);
  if (rest.length > 0) {
    if (first === "test") return words;
    if (first === "new") return ["create", ...rest];
    if (first === "on" || first === "handle") return ["respond to", ...rest];
    if (first === "do") return ["perform", ...rest];
    if (CONVERTERS.has(first)) return ["convert", ...owner, "to", ...rest];
    if (first === "from") return ["create", ...owner, ...words];
    if (first === "with" && owner.length > 0) return action("set", rest, owner);
  }
  const leading = clearVerb(first);
  if (leading) return action(leading, rest, subject);
  if (words.indexOf("to") > 0 && !WEAK_VERBS.has(first)) return ["convert", ...words];
  const property = entry.decorators.some((name) => name.endsWith("property")) || /^get /.test(entry.signature);
  if (property) return action("get", words, owner);
  // C's habit puts the subject first: `list_append`, `git_tree_is_empty`.
  const middle = words.findIndex((word, index) => index > 0 && (clearVerb(word) || word === "is" || word === "new"));
  const verb = words[middle];
  if (verb && !(WEAK_VERBS.has(first) && middle < words.length - 1)) {
    const [before, after] = [words.slice(0, middle), words.slice(middle + 1)];
    return verb === "is" ? predicate(verb, after, before) : [clearVerb(verb) ?? "create", ...before, ...after];
  }
  if (rest.length > 0 && /^(of|for|at)$/.test(words.at(-1) ?? "")) return action("get", words.slice(0, -1), owner);
  if (WEAK_VERBS.has(first)) return action(first, rest, subject);
  if (words.at(-1) === "free" && rest.length > 0) return ["release", ...words.slice(0, -1)];
  const agent = rest.length > 0 ? agentVerb(words.at(-1) ?? "") : undefined;
  if (agent) return [agent, ...words.slice(0, -1)];
  return owner.length > 0 ? action("get", words, owner) : ["provide", ...words];
}

/** What a definition's name says that it does. `ownerName` is that of its class or enclosing function, or "". */
export function namePhrase(entry: OutlineEntry, ownerName: string): string {
  // The end of a long name is its head noun.
  const owner = subjectWords(ownerName).slice(-3);
  let words: string[];
  if (entry.kind === "class") words = typePhrase(entry, owner);
  else if (entry.kind === "variable") {
    const name = splitWords(entry.name);
    words = [
      PREDICATES.has(name[0] ?? "") && owner.length > 0 ? "define whether" : "define",
      ...(name.some((word) => owner.includes(word)) ? [] : owner),
      ...name,
    ];
  } else if (entry.name === ownerName) words = ["initialize", ...owner];
  else words = callablePhrase(entry, owner);
  return words.join(" ").trim() || "provide helper";
}
