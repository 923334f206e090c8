import type { Framework } from "../../../syntax/framework.ts";

/** Each field of a `BaseSettings` class is read from the environment variable of its name. */
export const pydanticSettings: Framework = {
  name: "Pydantic Settings",
  read(file) {
    if (!file.imports(/^pydantic(_settings)?\b/)) return;
    const { drafts, resources } = file.builder;
    const prefixes = [
      ...file.assignedTo("env_prefix"),
      ...file.calls("SettingsConfigDict").flatMap((call) => call.option("env_prefix") ?? []),
    ];
    for (const { index, parent, entry } of drafts) {
      if (entry.kind !== "variable" || !parent || !/\bBaseSettings\b/.test(parent.entry.signature)) continue;
      const [start, end] = parent.entry.span;
      const prefix = prefixes.find(({ node }) => start <= node.start && node.start < end)?.string ?? "";
      resources.push({
        from: index,
        line: entry.lines[0],
        kind: "setting",
        names: [(prefix + entry.name).toUpperCase()],
      });
    }
  },
};
