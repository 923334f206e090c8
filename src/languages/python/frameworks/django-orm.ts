import type { Draft } from "../../../syntax/builder.ts";
import { type Expr, expr, imported, instance, member, self, union } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { argumentValue, methods, supply } from "../../../syntax/wiring/types.ts";

const MODEL = /\(.*\b(\w*Model|Abstract(Base)?User)\b/;
const RELATIONS = ["ForeignKey", "OneToOneField", "ManyToManyField"];

const QUERIES = {
  methods: {
    ...methods(
      `all filter exclude order_by reverse distinct annotate alias select_related prefetch_related defer only using
      select_for_update union intersection difference none get_queryset iterator`,
      "QuerySet<0>",
    ),
    ...methods("get first last create earliest latest aget afirst alast acreate", "0"),
    ...methods("get_or_create update_or_create aget_or_create aupdate_or_create", "tuple<0, bool>"),
    bulk_create: "list<0>",
  },
  index: "0|self",
};

const managerOf = (record: Expr): Expr => instance(member(imported("django.db.models"), "Manager"), [record]);

export const djangoOrm: Framework = {
  name: "Django ORM",
  library: {
    "django.db.models.Manager": QUERIES,
    QuerySet: QUERIES,
    "django.shortcuts.get_object_or_404": { call: "new $0|*$0" },
    "django.shortcuts.get_list_or_404": { call: "list<new $0>" },
  },
  read(file, wire) {
    const { builder } = file;
    if (!file.imports(/^django\b/)) return;
    for (const draft of builder.drafts) {
      if (draft.entry.kind === "class" && MODEL.test(draft.entry.signature)) {
        // A manager that a base declares is inherited, with its own methods.
        const inherited = member(expr("super", "", [draft.value]), "objects");
        supply(builder, draft, "objects _default_manager", union([inherited, managerOf(self(draft.value))]));
      }
    }
    for (const field of builder.drafts) {
      if (field.parent && isField(field) && holdsManager(field))
        builder.yields(field, managerOf(self(field.parent.value)));
    }
    for (const call of file.calls(...RELATIONS)) {
      const [field, model] = [call.definition, relatedModel(call)];
      if (!field || !isField(field) || !model) continue;
      builder.yields(field, call.name === "ManyToManyField" ? managerOf(instance(model)) : instance(model));
      wire.edge(call, "references", model);
    }
  },
};

function isField({ entry, parent }: Draft): boolean {
  return entry.kind === "variable" && parent?.entry.kind === "class";
}

function holdsManager({ entry, traits }: Draft): boolean {
  if (traits.value?.op !== "call") return false;
  return entry.name === "objects" || /(Manager|\.as_manager)\(/.test(entry.signature);
}

/** The model is given as itself, or as `"self"`, `"Author"` or `"app.Author"`. */
function relatedModel(call: Expression): Expr | undefined {
  const given = call.arg(0, "to");
  const written = given?.form?.kind === "string" ? given.string : undefined;
  if (written === undefined) return call.args[0] ? argumentValue(call, 0) : given?.value;
  if (written === "self") return call.definition?.parent?.value;
  const [first = "", second] = written.split(".");
  return second ? member(imported(`${first}.models`), second) : expr("name", first, [call.file.builder.file.value]);
}
