// What the extractor asks the rules to resolve.

export const CRATE = "crate";
export const SUPER = "super";
/** Goes before the name of another crate. */
export const CRATES = "crate:";
/** Goes before the path of a `mod` item: the inline modules around it and its name, joined with `/`. */
export const MODULE = "mod:";
/** Goes before the value of a `#[path]` attribute. */
export const PATH = "path:";
/** The file that describes a PyO3 module to Python. */
export const PYTHON_STUB = "python stub";
