// What Django, Flask and Starlette pass to templates, and the filters and tags that they register. The template itself is
// named by a string with its extension, which needs no rule here.
import { instance } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { helperKey, passEntries, passToView } from "../../../syntax/templates/views.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import type { FileView } from "../../../syntax/wiring/file.ts";

const RENDERS = ["render", "render_template", "render_to_string", "TemplateResponse", "stream_template"];
const REGISTERS = /^(filter|tag|simple_tag|simple_block_tag|inclusion_tag|(app_)?template_(filter|global|test))$/;
const TEMPLATE = /\.(html?|txt|xml|j2|jinja2?)$/;

export const templates: Framework = {
  name: "Jinja and Django templates",
  read(file) {
    for (const call of file.calls(...RENDERS)) {
      const given = [...call.args, ...call.entries.map(([, value]) => value)];
      const view = given.map((each) => each.string).find((name) => name && TEMPLATE.test(name));
      if (!view) continue;
      for (const each of [call, ...given.filter(({ held }) => held.form?.kind === "map")]) passEntries([view], each);
    }
    for (const name of file.assignedTo("template_name")) readClassView(file, name);
    if (!/template/i.test(file.root.source.text)) return;
    for (const { node, value, entry } of decorated(file)) {
      const at = file.of(node);
      const named = at.option("name") ?? (at.name === "inclusion_tag" ? undefined : at.args[0]);
      if (REGISTERS.test(at.name)) file.builder.publish(helperKey(named?.string ?? entry.name), value);
    }
  },
};

function decorated(file: FileView) {
  return file.annotations().flatMap(({ node, definition }) => (definition ? [{ ...definition, node }] : []));
}

/** A generic view passes itself as `view`, and its model's record as `object` and under the model's name. */
function readClassView(file: FileView, name: Expression): void {
  const [view, type] = [name.string, name.definition?.parent];
  if (!view || type?.entry.kind !== "class") return;
  passToView(file.builder, [view], "view", instance(type.value));
  const model = file.assignedTo("model").find((each) => each.definition?.parent === type);
  if (!model) return;
  for (const key of ["object", model.name.toLowerCase()]) passToView(file.builder, [view], key, instance(model.value));
}
