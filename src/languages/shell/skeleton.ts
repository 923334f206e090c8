import { bracedBodies, type FindHoles, NOT_IMPLEMENTED } from "../../syntax/skeleton.ts";

export const holes: FindHoles = bracedBodies(`echo "${NOT_IMPLEMENTED}" >&2; exit 1;`);
