// The Razor views that ASP.NET's controllers and pages render, and the types that a view may name.
import type { Framework } from "../../../syntax/framework.ts";
import { anywhere, helperKey, MODEL, passToView, useResource } from "../../../syntax/templates/views.ts";

/** A view's `using` directives lie in other files, so it finds a type by its simple name, and the nearest of several. */
export const typeKey = (name: string): string => helperKey(`type ${name}`);

export const razorViews: Framework = {
  name: "Razor",
  read(file) {
    const { builder } = file;
    for (const { index, parent, entry, value } of builder.drafts) {
      if (entry.kind !== "class" || parent?.entry.kind === "class") continue;
      builder.publish(typeKey(entry.name), value);
      if (!/:\s*\w*PageModel\b/.test(entry.signature)) continue;
      const names = [anywhere(entry.name.replace(/Model$/, ""))];
      builder.resources.push({ from: index, line: entry.lines[0], kind: "template", names });
    }
    for (const call of file.calls("View", "PartialView")) {
      const method = call.definition;
      const controller = /^(\w+)Controller$/.exec(method?.parent?.entry.name ?? "")?.[1];
      if (!method || !controller) continue;
      const named = call.args[0]?.string;
      const name = named?.replace(/^~?\/Views\//, "") ?? method.entry.name.replace(/Async$/, "");
      const views = name.includes("/") ? [name] : [`${controller}/${name}`, `Shared/${name}`];
      useResource(call, "template", views);
      const model = call.args[named === undefined ? 0 : 1];
      if (model) passToView(builder, views.slice(0, 1), MODEL, model.value);
    }
  },
};
