// The kinds of file that hold code. Each version reads more of them, so what is stored about all code says which it covered.
import { LANGUAGES } from "./registry.ts";

/** What version 0.1.0 read. It recorded none. */
const FIRST_KINDS = new Set(
  `.c .cc .cjs .cpp .cs .cts .cxx .go .h .hh .hpp .hxx .java .js .jsx .kt .kts .mjs .mts .php .py .pyi .pyw .rake .rb .rs
  .svelte .ts .tsx .vue`.split(/\s+/),
);

const SCRIPT = "#!";

/** Extensions, and `#!` for scripts that have none. */
export const LATER_KINDS: readonly string[] = [
  ...Object.values(LANGUAGES).flatMap(({ extensions }) => extensions.filter((each) => !FIRST_KINDS.has(each))),
  ".ipynb",
  SCRIPT,
].sort();

/** Undefined for a kind that every version reads, as are the extensions that the settings map. */
export function laterKindOf(path: string, mapped: Readonly<Record<string, string>>): string | undefined {
  if (Object.keys(mapped).some((ending) => path.endsWith(ending))) return undefined;
  const kind = /\.[^./]*$/.exec(path)?.[0] ?? SCRIPT;
  return LATER_KINDS.includes(kind) ? kind : undefined;
}
