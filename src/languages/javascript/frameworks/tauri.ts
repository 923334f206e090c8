// Tauri: `invoke("name")` calls the command of that name in the application's Rust code.
import type { Framework } from "../../../syntax/framework.ts";
import { symbol } from "../../../syntax/templates/views.ts";
import { tauriCommand } from "../../bridges.ts";

const INVOKE = /^@tauri-apps\/api\b.*\binvoke$/;

export const tauri: Framework = {
  name: "Tauri",
  read(file, wire) {
    const { text } = file.root.source;
    const isGlobal = text.includes("__TAURI");
    if (!isGlobal && !text.includes("@tauri-apps/api")) return;
    for (const at of file.calls()) {
      const name = INVOKE.test(at.origin) || (isGlobal && at.name === "invoke") ? at.args[0]?.string : undefined;
      if (name) wire.edge(at, "invokes", symbol(tauriCommand(name.replace(/^plugin:.*\|/, ""))));
    }
  },
};
