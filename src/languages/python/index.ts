import { bundledGrammar, type Language } from "../language.ts";

export const python: Language<"python"> = {
  title: "Python",
  family: "python",
  extensions: [".py", ".pyi", ".pyw"],
  interpreters: ["python", "pypy", "uv"],
  notebookDefault: true,
  grammar: bundledGrammar("python"),
  manifests: /^(pyproject\.toml|setup\.(cfg|py)|requirements[\w.-]*\.txt|py\.typed)$/,
  layout: {
    testFiles: /^(test_.*|.*_tests?|tests|conftest)\.pyi?$/,
    testSupport: "packages",
    vendorFolders: ["site-packages", "venv", ".venv"],
    environmentMarker: "pyvenv.cfg",
  },
  frames: {
    // The interpreter, IPython, pytest, and older IPython
    patterns: [
      String.raw`File "(?<path>[^"]+)", line LINE(?:, in (?<name>[\w.]+))?`,
      String.raw`^File PATH:LINE, in (?<name>[\w.]+)?`,
      String.raw`^PATH:LINE: (?:in (?<name>\w+)\b(?! ['<]| chunk)|\w*(?:Error|Exception)|$)`,
      String.raw`^PATH in (?<name>\w+)\(`,
    ],
    failingLast: true,
  },
  naming: { folderModule: "__init__", headers: /\.pyi$/, specialMembers: /^__/ },
  evaluatesClasses: "all",
  // The interpreter trusts its cache for an edit that keeps the file's size within one second.
  testEnvironment: { PYTHONDONTWRITEBYTECODE: "1" },
  templates: [
    {
      files: /\.(html?|j2|jinja2?)$|(^|\/)templates\/.*\.(txt|xml)$/,
      reader: async () => (await import("./jinja.ts")).readJinja,
    },
    {
      files: /\.(toml|cfg|ini|ya?ml|service)$|(^|\/)(Procfile|Dockerfile[^/]*)$/,
      reader: async () => (await import("./named-code.ts")).readNamedCode,
    },
    { files: /\.ipynb$/, reader: async () => (await import("./notebook.ts")).readNotebook },
  ],
  ecosystem: async () => (await import("./ecosystem.ts")).ecosystem,
  extractor: async () => (await import("./extract.ts")).python,
  frameworks: async () => (await import("./frameworks/index.ts")).frameworks,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).python,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
