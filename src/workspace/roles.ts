export { roleOf } from "../languages/roles.ts";
