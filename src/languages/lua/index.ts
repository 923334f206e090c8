import type { Language } from "../language.ts";

export const lua: Language<"lua"> = {
  title: "Lua",
  family: "lua",
  extensions: [".lua"],
  interpreters: ["lua", "luajit", "resty", "texlua"],
  grammar: { name: "lua", package: "@tree-sitter-grammars/tree-sitter-lua", file: "tree-sitter-lua.wasm" },
  manifests: /\.rockspec$/,
  layout: {
    testFiles: /^(.*_(spec|test)|test_.*)\.lua$/,
    specFolders: true,
    vendorFolders: ["lua_modules", ".luarocks"],
  },
  frames: {
    patterns: [
      String.raw`^(?:\.\.\.)?PATH:LINE: in (?:(?:function|method|local|upvalue|field) '(?<name>[^']+)'|function <|main chunk)`,
    ],
  },
  naming: { folderModule: "init", specialMembers: /^__/ },
  evaluatesClasses: "all",
  extractor: async () => (await import("./extract.ts")).lua,
  frameworks: async () => (await import("../no-frameworks.ts")).NO_FRAMEWORKS,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).lua,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
