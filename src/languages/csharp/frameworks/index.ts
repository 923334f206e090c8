import type { Frameworks } from "../../../syntax/framework.ts";
import { dialect } from "../dialect.ts";
import { aspnet } from "./aspnet.ts";
import { aspnetRoutes } from "./aspnet-routes.ts";
import { mediatr } from "./mediatr.ts";
import { razorViews } from "./razor-views.ts";
import { serviceProvider } from "./service-provider.ts";
import { xunit } from "./xunit.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [aspnet, xunit, aspnetRoutes, razorViews, serviceProvider, mediatr],
};
