/** Marks a published name that other files see only if it stands in a header. Facts cannot know their file's path. */
export const INTERNAL = "static ";

/** `struct stat` and `stat` are different names. */
export const tagged = (name: string): string => `struct ${name}`;

/** The namespace of the tags that C defines. C++ may name them without `struct`. */
export const TAGS = "<tags>";

/** The namespace of the operators that are no members. Their operands find them, whatever namespace they are in. */
export const OPERATORS = "<operators>";

/** The member under which a class has itself. An enum, or another name for a number, has none. */
export const ITSELF = "<itself>";

/** The namespace of the nested classes that are defined outside the class `outer`. */
export const nestedIn = (outer: string): string => `<nested>${outer}`;

/** Where a declaration finds its definition. `scope` is the simple name of the class or namespace around it. */
export const bodyKey = (scope: string | undefined, name: string): string => `<body>${scope ?? ""}.${name}`;
