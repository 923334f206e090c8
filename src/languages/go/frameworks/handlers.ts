// What Go's routers share.
import type { Expression } from "../../../syntax/wiring/expression.ts";

/** The handler, and those inside what wraps it: `auth(http.HandlerFunc(show))` leads to `auth` and to `show`. */
export function handlersIn(args: Expression[]): Expression[] {
  return args.flatMap((each) => {
    const { held } = each;
    return held.isCall ? [...(held.callee ? [held.callee] : []), ...handlersIn(held.args)] : [each];
  });
}

/** `"GET"` or `http.MethodGet`. */
export const methodName = (method: Expression): string => method.string ?? method.name.replace(/^Method/, "");

/** Most calls of `Get` have nothing to do with routes, and are left out early. */
export function mayBePath(value: Expression | undefined): value is Expression {
  const text = value?.string;
  return text === undefined
    ? value !== undefined && !value.function && !/^(ctx|c)$/.test(value.name)
    : /^(\/|$)/.test(text);
}
