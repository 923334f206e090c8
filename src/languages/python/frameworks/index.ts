import type { Frameworks } from "../../../syntax/framework.ts";
import { dialect } from "../dialect.ts";
import { django } from "./django.ts";
import { djangoRest } from "./django-rest.ts";
import { fastapi } from "./fastapi.ts";
import { flask } from "./flask.ts";
import { httpClients } from "./http-clients.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [django, djangoRest, fastapi, flask, httpClients],
};
