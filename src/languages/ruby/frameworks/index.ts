import type { Frameworks } from "../../../syntax/framework.ts";
import { dialect } from "../dialect.ts";
import { activeRecord } from "./active-record.ts";
import { jobs } from "./jobs.ts";
import { minitest } from "./minitest.ts";
import { rails } from "./rails.ts";
import { railsRequests } from "./rails-requests.ts";
import { railsRoutes } from "./rails-routes.ts";
import { railsViews } from "./rails-views.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [minitest, rails, railsRoutes, railsRequests, railsViews, activeRecord, jobs],
};
