import type { Frameworks } from "../../../syntax/framework.ts";
import { dialect } from "../dialect.ts";
import { blade } from "./blade.ts";
import { eloquent } from "./eloquent.ts";
import { laravel } from "./laravel.ts";
import { laravelRoutes } from "./laravel-routes.ts";
import { laravelServices } from "./laravel-services.ts";
import { phpunit } from "./phpunit.ts";
import { symfony } from "./symfony.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [laravel, phpunit, symfony, laravelRoutes, blade, laravelServices, eloquent],
};
