import { append } from "../graph/collections.ts";
import { type Term, termOf, textTerms } from "../words/terms.ts";
import type { Weights } from "./matches.ts";
import { add, raise } from "./sparse.ts";

const MAX_TERMS = 200;
const SYNONYM_WORTH = 0.5;

/** Words that programmers use for one another. */
const SYNONYMS = `
  add append insert attach register, remove delete drop discard strip, clear reset wipe flush purge, evict prune cull,
  create make build construct generate, get fetch retrieve obtain read, find search lookup locate resolve,
  check validate verify ensure test, decide determine should, choose pick select, change modify update edit patch,
  convert turn transform cast normalize, parse decode deserialize, serialize encode dump, split tokenize separate,
  join merge combine concat, copy clone duplicate, save store write persist, send emit dispatch publish,
  show display print render format, hide mask redact sanitize, escape quote safe, start begin launch run,
  stop abort cancel halt terminate, prevent block forbid reject deny, allow permit accept, skip ignore omit,
  call invoke execute, wait await sleep, walk visit traverse iterate, sort order rank, compare equal diff,
  compute calculate measure, replace swap substitute, open connect, close dispose release, restart reload refresh,
  record track log, watch observe monitor, schedule queue defer, error exception failure, crash panic,
  warn warning, config configuration setting option, argument parameter param arg, property attribute field member,
  directory folder dir, url uri link address, path route, list array slice, map dict dictionary, string text str,
  number numeric digit integer int, size length count, date time datetime, expire expiry timeout stale,
  callback hook listener handler, parent ancestor, child descendant, element node, login signin authenticate,
  logout signout, permission authorize access, secret password credential, mail email, database db, row record,
  many multiple bulk batch, language locale translation, original raw, async lazy, initialize init setup,
  message msg, request req, response reply, environment env, temporary temp tmp, previous prev last, max maximum,
  min minimum, unique distinct dedupe, empty blank, body content, stylesheet css style, html markup, image picture img
`;
const ALIKE = new Map<Term, Term[][]>();
for (const group of SYNONYMS.split(",")) {
  const terms = group.trim().split(/\s+/).map(termOf);
  for (const term of terms) append(ALIKE, term, terms);
}

/** The terms of a text's parts. A repeated term counts more, up to a limit. */
export function weighTerms(parts: [text: string, worth: number][]): Weights {
  const counts: Weights = new Map();
  for (const [text, worth] of parts) for (const term of textTerms(text)) add(counts, term, worth);
  const weights = [...counts].map(([term, count]): [Term, number] => [term, (count * 9) / (count + 8)]);
  return new Map(weights.sort((a, b) => b[1] - a[1]).slice(0, MAX_TERMS));
}

export function synonymsOf(term: Term): Term[] {
  return (
    ALIKE.get(term)
      ?.flat()
      .filter((other) => other !== term) ?? []
  );
}

/** A short text has few chances to meet the code's words, so it borrows their synonyms. */
export function withSynonyms(weights: Weights): Weights {
  const wider = new Map(weights);
  for (const [term, weight] of weights) {
    for (const other of synonymsOf(term)) raise(wider, other, weight * SYNONYM_WORTH);
  }
  return wider;
}
