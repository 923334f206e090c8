import type { Frameworks } from "../../../syntax/framework.ts";
import { dialect } from "../dialect.ts";
import { actix } from "./actix.ts";
import { axum } from "./axum.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [actix, axum],
};
