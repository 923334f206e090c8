import { publicApi, scripts } from "../entry-points.ts";
import { nearestManifests } from "../manifests.ts";
import type { Roots } from "../roots.ts";
import { listedModules, ROCKSPEC } from "./modules.ts";

const IN_SEARCH_PATH = /(^|\/)lua\//;

export const roots: Roots = {
  entryPoints: (files, project) => [
    ...scripts(files.filter(({ path }) => !IN_SEARCH_PATH.test(path))),
    // A rock that lists no modules installs them all, and an editor may require any file below `lua`.
    ...publicApi(
      files.filter(({ path }) => {
        const listed = [...listedModules(path, project).values()];
        const isRock = nearestManifests(path, ROCKSPEC, project).length > 0;
        return IN_SEARCH_PATH.test(path) || listed.includes(path) || (isRock && listed.length === 0);
      }),
    ),
  ],
  conventions: [
    { name: "Neovim", files: /(^|\/)(plugin|ftplugin|ftdetect|colors|after|lsp)\/[^/]+\.lua$|^init\.lua$/, open: true },
    { name: "LÖVE", signatures: /^(function )?love\./ },
    { name: "LuaUnit", tests: true, imports: /^luaunit$/, names: /^([tT]est|setUp$|tearDown$)/ },
  ],
  testFiles: /(_(spec|test)|(^|\/)test_[^/]*)\.lua$/,
  isExported: () => true,
  fileNames: { qualified: (path) => ({ parts: path.replace(/(\/init)?\.lua$/, "").split("/"), isModule: true }) },
};
