// The methods that Lombok writes. They are no nodes: an accessor leads to its field, and `build` to its class.
import { groupBy } from "../../../graph/collections.ts";
import type { Builder, Draft } from "../../../syntax/builder.ts";
import { type Expr, lambda, self } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { accessorNames, capitalised } from "../accessors.ts";

/** What one class and its fields are annotated with. */
interface Annotated {
  builder: Builder;
  type: Draft;
  fields: Draft[];
  /** The arguments of the first of these annotations that a definition has, "" if there are none. */
  options(draft: Draft, names: string): string | undefined;
}

const stringOption = (options: string | undefined, name: string): string | undefined =>
  new RegExp(String.raw`\b${name}\s*=\s*"(\w*)"`).exec(options ?? "")?.[1];

const isStatic = (field: Draft): boolean => /\bstatic\b/.test(field.entry.signature);

/** Lombok writes no method that the class has. A field of the same name does not count. */
function write({ builder, type }: Annotated, name: string, value: Expr): void {
  const bound = type.members?.bindings.get(name) ?? [];
  const isWritten = bound.some(({ op, data }) => op === "def" && builder.drafts[Number(data)]?.entry.kind === "method");
  if (!isWritten && !bound.includes(value)) builder.addMember(type, name, value);
}

function writeAccessors(annotated: Annotated, field: Draft): void {
  const { type, options } = annotated;
  const wants = (names: string): boolean => {
    const given = options(field, names) ?? (isStatic(field) ? undefined : options(type, names));
    return given !== undefined && !/\bNONE\b/.test(given);
  };
  const style = options(field, "Accessors") ?? options(type, "Accessors") ?? "";
  const isFluent = /\bfluent\s*=\s*true/.test(style);
  const chains = /\bchain\s*=\s*true/.test(style) || (isFluent && !/\bchain\s*=\s*false/.test(style));
  const { name } = field.entry;
  const isFlag = field.traits.value?.data === "boolean";
  const { getter, setter } = accessorNames(name, isFlag);
  const reads = isFluent ? name : isFlag ? getter.replace(/^get/, "is") : getter;
  const givesSelf = lambda(self(type.value));
  if (wants("Getter|Data|Value")) write(annotated, reads, field.value);
  if (wants("Setter|Data")) write(annotated, isFluent ? name : setter, chains ? givesSelf : field.value);
  if (wants("With")) write(annotated, `with${setter.slice("set".length)}`, givesSelf);
}

function writeBuilder(annotated: Annotated, given: string): void {
  const { builder, type, fields, options } = annotated;
  const scope = builder.inside(type, () => builder.newScope());
  const step = lambda(scope.value);
  const prefix = stringOption(given, "setterPrefix");
  for (const field of fields) {
    const { name } = field.entry;
    const singular = options(field, "Singular");
    const one = /"(\w+)"/.exec(singular ?? "")?.[1] ?? name.replace(/ies$/, "y").replace(/s$/, "");
    for (const each of singular === undefined ? [name] : [name, one]) {
      scope.bind(prefix ? prefix + capitalised(each) : each, step);
    }
    if (singular !== undefined) scope.bind(`clear${capitalised(name)}`, step);
  }
  scope.bind(stringOption(given, "buildMethodName") ?? "build", type.value);
  write(annotated, stringOption(given, "builderMethodName") ?? "builder", step);
  write(annotated, "toBuilder", step);
  if (!type.members?.bindings.has(`${type.entry.name}Builder`)) {
    builder.addMember(type, stringOption(given, "builderClassName") ?? `${type.entry.name}Builder`, scope.value);
  }
}

export const lombok: Framework = {
  name: "Lombok",
  types({ builder, root }) {
    const { text } = root.source;
    if (!text.includes("lombok.")) return;
    const options: Annotated["options"] = ({ entry }, names) => {
      const head = text.slice(entry.span[0], entry.nameSpan?.[0]);
      const match = new RegExp(String.raw`@(?:lombok\.(?:\w+\.)?)?(?:${names})(?![\w.])(?:\s*\(([^)]*))?`).exec(head);
      if (match) return match[1] ?? "";
      // In `@Getter int a, b;` the annotation stands outside each field's own text.
      return entry.decorators.some((each) => names.split("|").includes(each)) ? "" : undefined;
    };
    for (const [type, members] of groupBy(builder.drafts, (draft) => draft.parent)) {
      if (type?.entry.kind !== "class") continue;
      const fields = members.filter(({ entry }) => entry.kind === "variable");
      const annotated = { builder, type, fields, options };
      for (const field of fields) writeAccessors(annotated, field);
      const built = [type, ...members.filter(({ entry }) => entry.name === type.entry.name)]
        .map((each) => options(each, "Builder|SuperBuilder"))
        .find((each) => each !== undefined);
      if (built !== undefined) writeBuilder(annotated, built);
      const head = text.slice(type.entry.span[0], type.entry.nameSpan?.[0]);
      const factory = stringOption(head, "static(?:Name|Constructor)");
      if (factory) write(annotated, factory, type.value);
    }
  },
};
