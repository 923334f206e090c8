import type { EntryPoint, Roots } from "../roots.ts";

export const roots: Roots = {
  // Someone runs a file that nothing sources. If it only defines functions, they source it and call those.
  entryPoints: (files) =>
    files.flatMap(({ path, hints, imported }): EntryPoint[] =>
      imported ? [] : [{ path, reason: "script", open: hints.runs ? undefined : "exports" }],
    ),
  launches: true,
  conventions: [
    {
      name: "test hook",
      tests: true,
      files: /\.bats$|(^|\/)setup_suite\.bash$/,
      names: /^(setup|teardown)(_file|_suite)?$/,
    },
    { name: "shUnit2", tests: true, files: /test[^/]*\.(ba)?sh$/, names: /^(test|(oneTime)?([sS]etUp|[tT]earDown)$)/ },
  ],
  testFiles: /\.bats$|(^|\/)(test[-_](?!helper)[^/]*|[^/]*[-_]tests?)\.(ba)?sh$/,
};
