import type { Builder, Draft } from "../../../syntax/builder.ts";
import { classOf, type Expr, expr, instance, lambda, library, namespace, self, union } from "../../../syntax/expr.ts";
import { classSide } from "../../../syntax/facts.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { supply } from "../../../syntax/wiring/types.ts";

const MODEL = /<\s*(::)?(ApplicationRecord|ActiveRecord::Base)$/;
const FINDERS = `find find_by find_by! first first! last last! take take! sole find_sole_by create create! build
  find_or_create_by find_or_create_by! create_or_find_by find_or_initialize_by first_or_create first_or_initialize`;
const QUERIES = `all where not or and order reorder limit offset includes preload eager_load joins left_joins
  left_outer_joins group having distinct merge none lock readonly unscoped unscope references`;

/** A relation answers to its model's scopes and class methods, and holds its records. */
const relationOf = (record: Expr): Expr =>
  union([classOf(record), library("Relation", [record]), library("Array", [record])]);

export const activeRecord: Framework = {
  name: "Active Record",
  library: { Relation: { methods: { find_each: "(0)" } } },
  read(file, wire) {
    const { builder } = file;
    for (const model of builder.drafts) {
      if (model.entry.kind !== "class" || !MODEL.test(model.entry.signature)) continue;
      const record = self(model.value);
      supply(builder, model, FINDERS, lambda(record), classSide);
      supply(builder, model, QUERIES, lambda(relationOf(record)), classSide);
      supply(builder, model, "reload", lambda(record));
    }
    for (const call of file.calls("scope", "belongs_to", "has_one", "has_many", "has_and_belongs_to_many")) {
      const [model, name] = [call.definition, call.args[0]?.string];
      if (call.receiver || model?.entry.kind !== "class" || !name) continue;
      if (call.name === "scope") supply(builder, model, name, lambda(relationOf(self(model.value))), classSide);
      else {
        const other = associated(builder, model, call, name);
        if (!other) continue;
        supply(builder, model, name, lambda(isMany(call) ? relationOf(instance(other)) : instance(other)));
        wire.edge(call, "references", other);
      }
    }
  },
};

const isMany = (call: Expression): boolean => call.name.endsWith("many");

/** The class of an association. It is sought in the modules around the model, as Ruby seeks a constant. */
function associated(builder: Builder, model: Draft, call: Expression, name: string): Expr | undefined {
  if (call.option("polymorphic")) return undefined;
  const source = call.option("source")?.string ?? name;
  const written = call.option("class_name")?.string ?? camelCase(isMany(call) ? singular(source) : source);
  const parts = model.traits.partial?.split(".") ?? [];
  const scope = builder.inside(model, () => builder.newScope());
  for (let length = parts.length; length >= 0; length--) scope.opens.push(namespace(parts.slice(0, length).join(".")));
  return expr("name", written.replace(/^::/, "").replaceAll("::", "."), [scope.value]);
}

const camelCase = (name: string): string => name.replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());

function singular(name: string): string {
  if (/people$|children$/.test(name)) return name.replace(/people$/, "person").replace(/children$/, "child");
  if (/[^aeiou]ies$/.test(name) && !name.endsWith("movies")) return name.replace(/ies$/, "y");
  return /(ss|x|ch|sh|status|alias)es$/.test(name) ? name.slice(0, -2) : name.replace(/s$/, "");
}
