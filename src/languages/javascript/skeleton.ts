import { bodyHole, type FindHoles, hasFunctionBody, NOT_IMPLEMENTED } from "../../syntax/skeleton.ts";

export const holes: FindHoles = (entry, root) =>
  entry.body && hasFunctionBody(entry) ? [bodyHole(root, entry.body, `throw new Error("${NOT_IMPLEMENTED}");`)] : [];
