import { bracedBodies, type FindHoles, NOT_IMPLEMENTED } from "../../syntax/skeleton.ts";

export const holes: FindHoles = bracedBodies(`throw new UnsupportedOperationException("${NOT_IMPLEMENTED}");`);
