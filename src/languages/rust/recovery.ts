// Rust that the grammar rejects, stable or nightly.
import type { Recovery } from "../../syntax/recovery/recover.ts";
import { NAME, type Respelling, respell } from "../../syntax/recovery/respell.ts";

const RESPELLINGS: Respelling[] = [
  [/\b(safe) (?:fn|static)\b/],
  [/\b(async) Fn/],
  [/\b(box|become) \w/],
  [/(~ const|\[ const \]) \w/],
  [/\b(const) (?:trait|impl|unsafe impl)\b/],
  [/(?:\bimpl|[>:+]) (const) [A-Za-z]/],
  [/\b(auto|default) (?:unsafe )?(?:trait|impl)\b/],
  [/\b(trait) \w+ (?:< [^=]* > )?=/, "type"],
  [/\b(try|str|bool|char|[iuf]\d+|[iu]size) !/, NAME],
  [/\b(raw|gen|union|default|safe)(?= \W|$)/, NAME],
  // An attribute on a pattern, a closure's parameter or a bound.
  [/(# \[ [^[\]]* \])/],
  // Marks that only a macro takes.
  [/(~|\$(?= \W|$))/],
  [/(?:\bwhere|,) (\( \)) :/, NAME],
  [/\bstruct \w+ (?:< .* > )?(where [^{]*) ;/],
  [/\w (\( \. \. \)) :/],
];

export const recovery: Recovery = { respellings: (statement) => respell(statement, RESPELLINGS) };
