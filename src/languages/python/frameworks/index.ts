import type { Frameworks } from "../../../syntax/framework.ts";
import { dialect } from "../dialect.ts";
import { alembic } from "./alembic.ts";
import { celery } from "./celery.ts";
import { click } from "./click.ts";
import { django } from "./django.ts";
import { djangoOrm } from "./django-orm.ts";
import { djangoRest } from "./django-rest.ts";
import { fastapi } from "./fastapi.ts";
import { flask } from "./flask.ts";
import { httpClients } from "./http-clients.ts";
import { pydanticSettings } from "./pydantic-settings.ts";
import { pytest } from "./pytest.ts";
import { pytestFixtures } from "./pytest-fixtures.ts";
import { sqlalchemy } from "./sqlalchemy.ts";
import { templates } from "./templates.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [
    alembic,
    celery,
    click,
    django,
    djangoRest,
    fastapi,
    flask,
    httpClients,
    pytest,
    templates,
    pydanticSettings,
    pytestFixtures,
    djangoOrm,
    sqlalchemy,
  ],
};
