import type { Frameworks } from "../../../syntax/framework.ts";
import { dialect } from "../dialect.ts";
import { angular } from "./angular.ts";
import { express } from "./express.ts";
import { fastify } from "./fastify.ts";
import { hono } from "./hono.ts";
import { httpClients } from "./http-clients.ts";
import { nestjs } from "./nestjs.ts";
import { nextjs } from "./nextjs.ts";
import { nuxt } from "./nuxt.ts";
import { pinia } from "./pinia.ts";
import { reduxToolkit } from "./redux-toolkit.ts";
import { remix } from "./remix.ts";
import { sveltekit } from "./sveltekit.ts";
import { tauri } from "./tauri.ts";
import { angularTemplates, serverViews } from "./templates.ts";
import { vite } from "./vite.ts";
import { vitest } from "./vitest.ts";
import { zustand } from "./zustand.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [
    express,
    fastify,
    hono,
    httpClients,
    nestjs,
    nextjs,
    nuxt,
    remix,
    sveltekit,
    vite,
    vitest,
    angularTemplates,
    serverViews,
    zustand,
    pinia,
    reduxToolkit,
    angular,
    tauri,
  ],
};
