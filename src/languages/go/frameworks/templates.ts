// The templates that Go code renders, what it passes to them, their functions, and the files that it embeds.
import type { Framework } from "../../../syntax/framework.ts";
import { anywhere, helperKey, MODEL, passEntries, passToView, useResource } from "../../../syntax/templates/views.ts";
import type { FileView } from "../../../syntax/wiring/file.ts";

const RENDERS = ["ExecuteTemplate", "Render", "render", "HTML", "RenderTemplate", "renderTemplate"];

export const templates: Framework = {
  name: "Go templates",
  read(file) {
    for (const call of file.calls(...RENDERS)) {
      const position = call.args.findIndex((arg) => /^[\w./-]+$/.test(arg.string ?? ""));
      const name = call.args[position]?.string;
      if (!name) continue;
      const views = [name, anywhere(name)];
      useResource(call, "template", [...views, `define ${name}`]);
      const data = call.args[position + 1];
      if (data) passToView(file.builder, views, MODEL, data.value);
      passEntries(views, data);
      for (const { definition, args, receiver } of file.calls("Set")) {
        const [key, value] = [args[0]?.string, args[1]];
        const isOwn = definition === call.definition && receiver?.name === call.receiver?.name;
        if (isOwn && key && value) passToView(file.builder, views, key, value.value);
      }
    }
    const { text } = file.root.source;
    if (text.includes("FuncMap")) readFunctions(file);
    if (text.includes("//go:embed")) readEmbeds(file);
  },
};

function readFunctions(file: FileView): void {
  for (const stack = [file.root]; stack.length > 0; ) {
    const node = stack.pop();
    if (!node) continue;
    for (const child of node.children) stack.push(child);
    if (node.type !== "composite_literal" || !node.field("type")?.text.endsWith("FuncMap")) continue;
    for (const [name, value] of file.of(node).entries) file.builder.publish(helperKey(name), value.value);
  }
}

function readEmbeds({ root: { source }, builder }: FileView): void {
  for (const { 1: patterns = "", index } of source.text.matchAll(/^[ \t]*\/\/go:embed +(.+)/gm)) {
    const from = builder.drafts.find(({ entry }) => entry.span[0] > index)?.index ?? -1;
    for (const glob of patterns.trim().split(/\s+/)) {
      builder.resources.push({ from, line: source.lineAt(index), kind: "glob", names: [glob.replace(/^all:|"/g, "")] });
    }
  }
}
