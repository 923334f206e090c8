// What an import's dotted name stands for, in Java and Kotlin.
import { type Expr, memberPath, namespace } from "../../syntax/expr.ts";

/**
 * The leading words in lower case are taken as one package, since a Kotlin function may share its name with a subpackage.
 * With `isOpened`, as before `.*`, the last word may be part of it too.
 */
export function qualifiedValue(path: string[], isOpened = false): Expr {
  const firstType = path.findIndex((word) => /^\p{Lu}/u.test(word));
  const length = firstType >= 0 ? firstType : path.length - Number(!isOpened);
  return memberPath(namespace(path.slice(0, length).join(".")), path.slice(length));
}
