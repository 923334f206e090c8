// Angular's components and pipes, and the views that Express and its like render.
import { posix } from "node:path";
import { instance, member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { Template } from "../../../syntax/templates/template.ts";
import { anywhere, helperKey, MODEL, passToView, useResource } from "../../../syntax/templates/views.ts";
import { readAngular, selectorKey } from "../angular-template.ts";

export const angularTemplates: Framework = {
  name: "Angular templates",
  read(file, { terms, wiring }) {
    if (!file.imports(/^@angular\/core\b/)) return;
    const { builder } = file;
    for (const at of file.annotations("Component", "Pipe")) {
      const [options, type] = [at.args[0], at.definition];
      if (!options || !type) continue;
      const [pipe, selector, url] = ["name", "selector", "templateUrl"].map((key) => options.option(key)?.string);
      if (pipe) builder.publish(helperKey(pipe), member(instance(type.value), "transform"));
      for (const tag of selector?.split(",") ?? []) builder.publish(selectorKey(tag.trim()), type.value);
      if (url) passToView(builder, [anywhere(posix.basename(url))], MODEL, type.value);
      const inline = options.option("template")?.node;
      if (!inline) continue;
      const template = new Template({ text: file.root.source.text, names: [] }, { builder, terms, wiring });
      builder.inside(type, () => readAngular(template, instance(type.value), inline.start, inline.end));
    }
  },
};

export const serverViews: Framework = {
  name: "Server views",
  read(file) {
    for (const call of file.calls("render", "view")) {
      const name = /^(res|response|reply|ctx)$/.test(call.receiver?.name ?? "") ? call.args[0]?.string : undefined;
      if (name) useResource(call, "template", [name.replace(/^\.?\//, "")]);
    }
    for (const at of file.annotations("Render")) useResource(at, "template", at.args[0]?.strings ?? []);
  },
};
