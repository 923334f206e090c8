import { element, expr, instance, library, member, self } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { argumentValue, giveResult, methods, supply } from "../../../syntax/wiring/types.ts";

const ORM = /^(sqlalchemy|sqlmodel|flask_sqlalchemy)\b/;
/** A session often comes from a fixture or a dependency, so its name is all that shows what it is. */
const SESSION = /session$|^db$/i;

const NARROWS = `where filter filter_by order_by group_by having limit offset join outerjoin options distinct select_from
  with_for_update unique scalars`;

const isOnSession = (call: Expression): boolean => SESSION.test(call.receiver?.name ?? "");
const namesClass = (given: Expression | undefined): boolean => /^[A-Z]/.test(given?.name ?? "") && !given?.isCall;

/** SQLModel and Flask-SQLAlchemy too. A statement, a query and a result are one type here: rows of a model. */
export const sqlalchemy: Framework = {
  name: "SQLAlchemy",
  library: {
    Mapped: { transparent: true },
    SqlRows: {
      methods: {
        ...methods(NARROWS, "self"),
        ...methods("first one one_or_none get get_or_404 first_or_404 scalar scalar_one scalar_one_or_none", "0"),
        ...methods("all fetchall", "list<0>"),
      },
    },
  },
  types(file) {
    for (const call of file.calls("select", "query", "get", "get_one")) {
      const isRead = call.name === "select" ? ORM.test(call.origin) : isOnSession(call);
      const takesKey = call.name.startsWith("get");
      if (!isRead || !namesClass(call.args[0]) || call.args.length !== (takesKey ? 2 : 1)) continue;
      const record = instance(argumentValue(call, 0));
      giveResult(call, takesKey ? record : library("SqlRows", [record]));
    }
    for (const call of file.calls("exec", "execute", "scalars", "scalar")) {
      if (!isOnSession(call) || call.args.length === 0 || call.args[0]?.held.form?.kind === "string") continue;
      giveResult(call, call.name === "scalar" ? element(argumentValue(call, 0)) : argumentValue(call, 0));
    }
  },
  read(file, wire) {
    const { builder } = file;
    for (const draft of builder.drafts) {
      if (draft.entry.kind === "class" && /\bdb\.Model\b/.test(draft.entry.signature)) {
        supply(builder, draft, "query", library("SqlRows", [self(draft.value)]));
      }
    }
    for (const call of file.calls("relationship")) {
      const name = call.args[0]?.string;
      if (!name || !(ORM.test(call.origin) || call.receiver?.name === "db")) continue;
      const [first = "", ...rest] = name.split(".");
      wire.edge(call, "references", rest.reduce(member, expr("name", first, [builder.file.value])));
    }
  },
};
