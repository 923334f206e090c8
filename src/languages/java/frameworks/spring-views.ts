// The views that Spring's controllers return, what they put in the model, and the properties that `@Value` reads.
import { call } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { passToView, useResource } from "../../../syntax/templates/views.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import type { FileView } from "../../../syntax/wiring/file.ts";

export const springViews: Framework = {
  name: "Spring views",
  read(file) {
    if (!file.imports(/^org\.springframework\b/)) return;
    for (const at of file.annotations()) {
      // A Kotlin string writes the mark as `\$`.
      for (const [, key = ""] of at.node.text.matchAll(/\$\{([\w.-]+)/g)) useResource(at, "setting", [key]);
    }
    if (file.annotations("Controller").length > 0) readController(file);
  },
};

function readController(file: FileView): void {
  const returned = file.returnNodes.flatMap((node) => file.at(file.dialect.returns[node.type]?.(node)) ?? []);
  const named = file.calls("ModelAndView", "setViewName").flatMap((each) => each.args[0] ?? []);
  const isBody = ({ definition }: Expression): boolean =>
    definition?.entry.decorators.includes("ResponseBody") ?? false;
  const rendered = [...returned, ...named].filter((each) => /^[\w/-]+$/.test(each.string ?? "") && !isBody(each));
  for (const each of rendered) useResource(each, "template", [each.string ?? ""]);
  const viewsOf = (some: Expression[]): string[] => [...new Set(some.flatMap((each) => each.string ?? []))];

  for (const { args, definition } of file.calls("addAttribute", "addObject", "put")) {
    const [first, value = first] = args;
    // Without a name, an attribute is named after its class, as its variable most often is too.
    const name = args.length === 1 ? first?.name : first?.string;
    const views = viewsOf(rendered.filter((each) => each.definition === definition));
    if (name && value) passToView(file.builder, views, name, value.value);
  }
  for (const at of file.annotations("ModelAttribute")) {
    const [name, method] = [at.arg(0, "value", "name")?.string, at.definition];
    const isOnMethod = method && at.node.end <= (method.entry.nameSpan?.[0] ?? 0);
    if (name && isOnMethod) passToView(file.builder, viewsOf(rendered), name, call(method.value));
  }
}
