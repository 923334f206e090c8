// Tauri: the front end calls a function that is marked as a command by its name.
import type { Framework } from "../../../syntax/framework.ts";
import { tauriCommand } from "../../bridges.ts";

export const tauri: Framework = {
  name: "Tauri",
  read(file) {
    if (!file.root.source.text.includes("tauri")) return;
    for (const at of file.annotations("command")) {
      const draft = at.definition;
      if (draft?.entry.kind === "function")
        file.builder.publish(tauriCommand(at.option("rename")?.string ?? draft.entry.name), draft.value);
    }
  },
};
