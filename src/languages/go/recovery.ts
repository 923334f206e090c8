// Go that is newer than the grammar.
import type { Recovery } from "../../syntax/recovery/recover.ts";
import { NAME, type Respelling, respell } from "../../syntax/recovery/respell.ts";

const RESPELLINGS: Respelling[] = [
  // `new` takes a value as well as a type, and a package can define its own `new` or `make`.
  [/\b(new|make) \(/, NAME],
  // A method's own type parameters.
  [/^func \( [^()]* \) \S+ (\[ .*? \]) \(/],
];

export const recovery: Recovery = { lineEnds: true, respellings: (statement) => respell(statement, RESPELLINGS) };
