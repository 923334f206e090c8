// The views that Rails renders, by name or by convention, and the helpers that they can call.
import type { Draft } from "../../../syntax/builder.ts";
import { instance, member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { plural, singular } from "../../../syntax/inflect.ts";
import { helperKey, passEntries, useResource } from "../../../syntax/templates/views.ts";
import type { FileView } from "../../../syntax/wiring/file.ts";

const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();

/** The folder of a controller's or a mailer's views. */
function viewFolder(draft: Draft | undefined): string | undefined {
  if (draft?.entry.kind !== "class") return draft && viewFolder(draft.parent);
  const { localId } = draft.entry;
  const isOwner = /(Controller|Mailer)$/.test(localId) || /< *\S*Mailer\b/.test(draft.entry.signature);
  return isOwner ? snakeCase(localId.replace(/Controller$/, "")).replaceAll(".", "/") : undefined;
}

export const railsViews: Framework = {
  name: "Rails views",
  read(file) {
    const { builder } = file;
    for (const { index, parent, entry, value } of builder.drafts) {
      const line = entry.lines[0];
      const folder = entry.kind === "class" || entry.public ? viewFolder(builder.drafts[index]) : undefined;
      if (folder && entry.kind !== "variable") {
        const name =
          entry.kind === "class" ? `layouts/${folder.replace(/^application_/, "")}` : `${folder}/${entry.name}`;
        builder.resources.push({ from: index, line, kind: "template", names: [name] });
      }
      if (entry.kind === "method" && parent?.entry.name.endsWith("Helper"))
        builder.publish(helperKey(entry.name), value);
    }
    for (const call of file.calls("helper_method", "layout")) {
      const { definition } = call;
      for (const name of definition?.entry.kind === "class" ? call.args.flatMap((arg) => arg.string ?? []) : []) {
        if (call.name === "layout") useResource(call, "template", [`layouts/${name}`]);
        else if (definition) builder.publish(helperKey(name), member(instance(definition.value), name));
      }
    }
    readRenders(file);
  },
};

/** `own` is the folder of the view that is being read. There a name alone is a partial, and in a controller an action. */
export function readRenders(file: FileView, own?: string): void {
  for (const call of file.calls("render", "render_to_string")) {
    const folder = own ?? viewFolder(call.definition);
    const [first] = call.args;
    const whole = call.option("action") ?? call.option("template");
    const isPartial = call.option("partial") !== undefined || (!whole && (own !== undefined || folder === undefined));
    const written = (call.option("partial") ?? whole ?? first)?.string;
    // `render @notes` renders `notes/_note` for each.
    const record =
      first?.form?.kind === "name" && /^@?[a-z]/.test(first.name) ? first.name.replace("@", "") : undefined;
    const name = written ?? (record && `${plural(record)}/${singular(record)}`);
    if (!name) continue;
    const last = isPartial || !written ? name.replace(/[^/]*$/, "_$&") : name;
    const views = name.includes("/") ? [last.replace(/^\//, "")] : [`${folder}/${last}`, `application/${last}`];
    useResource(call, "template", views);
    passEntries(views.slice(0, 1), call.option("locals") ?? (first && isPartial ? call : undefined));
  }
}
