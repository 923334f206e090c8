import { type Expr, instance, lambda, library, self, union } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { argumentValue, giveResult, methods, supply } from "../../../syntax/wiring/types.ts";

const MODEL = /\bextends\s+\S*(Model|Authenticatable|Pivot)\b/;
const FINDERS = `find findOrFail findOrNew first firstOrFail firstWhere firstOrCreate firstOrNew updateOrCreate create
  forceCreate sole`;
const QUERIES = `query newQuery where orWhere whereIn whereNotIn whereNull whereNotNull whereHas whereKey whereBelongsTo has
  with withCount withTrashed orderBy orderByDesc latest oldest limit take select`;
const TO_ONE = ["belongsTo", "hasOne", "hasOneThrough", "morphOne"];
const TO_MANY = ["hasMany", "belongsToMany", "hasManyThrough", "morphMany", "morphToMany", "morphedByMany"];

const queryOf = (record: Expr): Expr => library("EloquentQuery", [record]);
const listOf = (record: Expr): Expr => library("EloquentList", [record]);

export const eloquent: Framework = {
  name: "Eloquent",
  library: {
    // Any other method of a query is a scope of its model.
    EloquentQuery: {
      forwards: true,
      methods: {
        ...methods(FINDERS, "0"),
        ...methods(QUERIES, "self"),
        ...methods("get cursor lazy paginate", "EloquentList<0>"),
        ...methods("count exists delete update save pluck", ""),
      },
    },
    EloquentList: {
      methods: {
        ...methods("each filter reject sortBy", "(0) self"),
        ...methods("first last", "(0) 0"),
        map: "(0) EloquentList<result>",
      },
    },
  },
  types(file) {
    const { builder } = file;
    const models = builder.drafts.filter(({ entry }) => entry.kind === "class" && MODEL.test(entry.signature));
    if (models.length === 0 || !file.imports(/^Illuminate\./)) return;
    for (const model of models) {
      const record = self(model.value);
      supply(builder, model, FINDERS, lambda(record));
      supply(builder, model, QUERIES, lambda(queryOf(record)));
      supply(builder, model, "all", lambda(listOf(record)));
    }
    for (const { entry, parent, value } of builder.drafts) {
      const [, first, rest] = /^scope([A-Z])(\w*)$/.exec(entry.name) ?? [];
      if (!first || !parent || !models.includes(parent)) continue;
      supply(builder, parent, first.toLowerCase() + rest, union([value, lambda(queryOf(self(parent.value)))]));
    }
    for (const call of file.calls(...TO_ONE, ...TO_MANY)) {
      const method = call.definition;
      if (call.receiver?.name !== "$this" || !call.args[0] || !method?.parent) continue;
      const record = instance(argumentValue(call, 0));
      giveResult(call, queryOf(record));
      builder.yields(method, queryOf(record));
      // Read as a property, a relation runs its method and gives the records.
      const held = TO_ONE.includes(call.name) ? record : listOf(record);
      builder.addMember(method.parent, `$${method.entry.name}`, union([method.value, held]));
    }
  },
};
