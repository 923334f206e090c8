// Hints are what a file shows of how its code is used, short of a reference that the linker could prove: names in
// strings and macros, and definitions that run without being named. They are cached with the file's facts.

/** Where a name or path stands as text. */
export type MentionKind =
  /** A whole string literal without spaces. */
  | "string"
  /** The start of a name that is put together, as in `"visit_" + kind`. */
  | "name prefix"
  /** The start of a path or module name that is put together and loaded. */
  | "path prefix"
  /** A module's name in a string, to be resolved as an import would be. */
  | "module"
  /** The specifier of a module that is imported for other code to unpack. */
  | "lazy import"
  /** A word of a string that is run as code. */
  | "evaluated"
  /** `name(`, `.name` or `#name` in a heredoc or another long string. */
  | "embedded"
  /** A symbol, or a word of code that a macro or generator will emit. */
  | "quoted"
  /** A word of code in a language whose macros can hide a use, and the start of a word that a macro pastes together. */
  | "word"
  | "word prefix"
  /** A type that is given to reflection, or to a plugin manager. */
  | "reflected"
  | "plugin"
  /** A decorator that may hand its definition to other code. */
  | "decorator";

/** The different texts of one kind in one definition, each with the line where it first stands. */
export interface Mentions {
  kind: MentionKind;
  /** The index of a definition, or -1 for the file. */
  from: number;
  texts: string[];
  lines: number[];
}

/** What is true of a definition. */
export type Tag =
  /** It is a variable that is set by a call. */
  | "computed"
  /** Code outside its class may use it, although the class is not public. */
  | "visible"
  /** The runtime calls it on any class, or runs it with its file. */
  | "special"
  /** Reflection, or an interface from outside, commonly calls a member of its name. */
  | "reflected"
  /** It says that it overrides or implements a method. */
  | "override"
  /** It is written as a value, and so is handed to something. */
  | "passed"
  /** It is a local function whose name the code around it has nowhere else. */
  | "unused"
  /** Only the type checker reads it, and its file names it again. */
  | "ambient"
  /** It reopens one of the language's own classes. */
  | "reopens"
  /** It adds to the declarations of another module, and so takes effect with its file. */
  | "augments"
  /** Code from outside may use it, as a system header reads `_GNU_SOURCE`. */
  | "exposed"
  /** It is a nested class that holds the options of the class around it. */
  | "options"
  /** It is a type that a class can implement without saying so. */
  | "structural"
  /** It is a type whose methods decide what fits it, so they matter even if nothing calls them. */
  | "selective"
  /** It is a class that passes its own instance to other code, which may call its public methods. */
  | "escapes"
  /** It is a class that is told of each subclass, and may keep a list of them. */
  | "tracks subclasses"
  /** What it returns goes to code outside the repository. */
  | "provider";

export interface Hints {
  mentions: Mentions[];
  /** The indexes of the definitions that have each tag. */
  tags: Partial<Record<Tag, number[]>>;
  /** The modules and names that the file imports, as dotted names. */
  imports: string[];
  /** What a language notes about a file for its own entry point rules, such as `script`, each with any values. */
  marks: Record<string, string[]>;
  /** It calls something outside any definition. */
  runs: boolean;
}
