import { bracedBodies, type FindHoles, NOT_IMPLEMENTED } from "../../syntax/skeleton.ts";

// Unlike `unimplemented!` with a message, `panic!` is allowed in a `const fn`.
export const holes: FindHoles = bracedBodies(`panic!("${NOT_IMPLEMENTED}")`);
