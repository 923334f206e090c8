/** The English that names and doc comments are made of. */

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** A table written as `key=value` pairs, with `_` for a space in a value. */
export function wordMap(pairs: string): Map<string, string> {
  const entries = [...wordSet(pairs)].map((pair): [string, string] => {
    const [key = "", value = ""] = pair.split("=");
    return [key, value.replaceAll("_", " ")];
  });
  return new Map(entries);
}

/** Words that are verbs wherever they stand in a name. */
export const CLEAR_VERBS = wordSet(`
  abort accept accumulate acquire activate adapt add adjust advance allocate allow alter analyse analyze animate
  annotate append apply approve assemble assert assign attach authenticate authorize await begin bind broadcast build
  calculate cancel capitalize capture cast check choose classify clamp clean cleanup clear clone close coerce collapse
  collect combine compare compile compose compress compute concat concatenate configure confirm connect construct
  consume convert copy create customize deactivate debounce declare decode decompress deconstruct decorate decrement
  decrypt dedent dedupe deduplicate defer define delete deliver deny deploy deprecate dequeue derive describe
  deserialize destroy detach detect determine disable disallow discard disconnect discover dispatch dispose distribute
  divide download drain draw drop dump edit embed emit emulate enable encode encrypt enforce enqueue ensure enter
  enumerate erase escape establish estimate evaluate evict examine exclude execute expand expect expire explain explore
  expose extend extract fail fetch fill finalize find finish fit fix flatten flush fold follow forget freeze gather
  generate get give grant grow guess hide highlight hoist hydrate identify ignore implement include increase increment
  indicate infer inherit initialise initialize inject insert inspect install instantiate intercept interpolate
  interpret introspect invalidate invert invoke iterate join keep kill launch listen load localize locate maintain make
  manage manipulate marshal maximize measure memoize merge migrate minify minimize modify mount move multiply mutate
  navigate negate negotiate normalise normalize notify obtain observe omit open optimize organize override overwrite
  paginate paint parse patch pause peek perform persist pick pluralize pop populate predict prefetch preload prepare
  prepend preprocess preserve prevent print produce propagate protect provide prune publish pull purge push put raise
  read rebuild receive recognize reconcile recover redirect reduce refresh register reject reload remember remove rename
  render reorder repair repeat replace replay represent require reserve reset reshape resize resolve respond restart
  restore restrict resume retain retrieve retry reuse reverse revert revoke rewrite rotate run sanitize save scan
  scroll seek select send separate serialize serve set setup shorten show shrink shuffle shutdown simplify simulate
  skip slugify sort spawn specify split squash start stop stringify strip submit subscribe substitute subtract suggest
  summarize suppress suspend swap synchronize take teardown tell terminate throw toggle tokenize track transform
  translate transpose traverse trigger trim truncate try unbind unescape uninstall unlink unload unlock unmarshal
  unmount unpack unquote unregister unset unsubscribe unwrap update upgrade upload use validate verify visit wait walk
  warn watch wrap write yield
`);

/** Words that are verbs at the start of a sentence, but as often nouns in a name. */
export const WEAK_VERBS = wordSet(`
  act encapsulate contain mimic redraw
  access aggregate align answer ask attempt bootstrap bundle cache call catch change commit complete control count
  decide delegate diff display do end exit export filter flag force format forward free group guard handle hash hold
  import index insure label let limit link list lock log login logout look lookup loop map mark mask match mock monitor
  order output pack pad pass pin place plan play plot poll post process prompt query queue quote rank record release
  report request return rollback round route sample scale schedule score search share shift sign signal slice store
  stream support switch sync test throttle touch trace train treat turn work
`);

/** Words that say nothing alone. */
export const FUNCTION_WORDS = wordSet(`
  a about after against all also an and any are as at be been before being between both but by can could do does each
  either else every for from given has have how if in inside into is it its just may more most must no not of off on
  once one only onto or other our out over own per same should since so some such than that the their them then there
  these they this those through to too under unless until up upon us using very via was we were what when where whether
  which while who whose why will with within without would yet you your
`);

export const PREPOSITIONS = wordSet("after all as at before by for from if in into of on to up with without");

const SHORT_VERBS = wordMap(`
  init=initialize gen=generate calc=calculate del=delete rm=remove mk=make exec=execute eval=evaluate alloc=allocate
  cmp=compare recv=receive deinit=release dealloc=release
`);

export function isVerb(word: string): boolean {
  return CLEAR_VERBS.has(word) || WEAK_VERBS.has(word);
}

/** The verb that a word of a name clearly is, spelt out. */
export function clearVerb(word: string): string | undefined {
  return CLEAR_VERBS.has(word) ? word : SHORT_VERBS.get(word);
}

function verbFrom(root: string): string | undefined {
  const undoubled = root.at(-1) === root.at(-2) ? root.slice(0, -1) : root;
  return [root, `${root}e`, undoubled, root.replace(/i$/, "y")].find(isVerb);
}

/** `parse` for "parse" and "parses". */
export function presentVerb(word: string): string | undefined {
  if (isVerb(word)) return word;
  if (!word.endsWith("s")) return undefined;
  if (isVerb(word.slice(0, -1))) return word.slice(0, -1);
  return word.endsWith("es") ? verbFrom(word.slice(0, -2)) : undefined;
}

/** `parse` for "parsing". */
export function gerundVerb(word: string): string | undefined {
  return word.endsWith("ing") ? verbFrom(word.slice(0, -3)) : undefined;
}

/** Things that are not named for what they do. */
const FALSE_AGENTS = wordSet("folder user router counter marker ranger holder worker letter poster player caller");

/** `parse` for "parser", `generate` for "generator". */
export function agentVerb(word: string): string | undefined {
  if (word === "factory") return "create";
  return word.length > 4 && /[eo]r$/.test(word) && !FALSE_AGENTS.has(word) ? verbFrom(word.slice(0, -2)) : undefined;
}

/** `introspect` for "introspection". */
export function actionVerb(word: string): string | undefined {
  if (!/.{3}(ation|ction)$/.test(word)) return undefined;
  return [word.slice(0, -3), word.slice(0, -5)].map(verbFrom).find((verb) => verb && CLEAR_VERBS.has(verb));
}

export function singular(word: string): string {
  if (word.length < 4 || /(ss|us|is|ics|ias|(?<!ari|ide|hot|rep|tod)os|js|series)$/.test(word)) return word;
  if (word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  if (/(ss|x|sh|tch|rch|nch|ias|tus)es$/.test(word)) return word.slice(0, -2);
  return word.endsWith("s") ? word.slice(0, -1) : word;
}
