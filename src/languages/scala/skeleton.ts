import { bracedBodies, type FindHoles, NOT_IMPLEMENTED } from "../../syntax/skeleton.ts";

const THROW = `throw new NotImplementedError("${NOT_IMPLEMENTED}")`;

export const holes: FindHoles = bracedBodies(THROW, THROW);
