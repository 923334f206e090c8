import type { Frameworks } from "../../../syntax/framework.ts";
import { dialect } from "../dialect.ts";
import { actix } from "./actix.ts";
import { axum } from "./axum.ts";
import { pyo3 } from "./pyo3.ts";
import { reqwest } from "./reqwest.ts";
import { tauri } from "./tauri.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [actix, axum, pyo3, reqwest, tauri],
};
