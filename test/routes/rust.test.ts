import { expect, test } from "vitest";
import { routesOf } from "./check.ts";

test("Axum: nested and merged routers", async () => {
  const routes = await routesOf(`
-- Cargo.toml --
[package]
name = "shop"
-- src/main.rs --
use axum::{routing::get, Router};
mod users;
async fn home() {}
fn main() {
    let app = Router::new().route("/", get(home)).nest("/users", users::routes());
    let app = app.layer(trace()).route("/ping", get(|| async { home().await }));
}
-- src/users.rs --
use axum::{routing::get, Router};
async fn show() {}
async fn remove() {}
pub fn routes() -> Router {
    Router::new().route("/{id}", get(show).delete(remove))
}
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET / → home",
      "GET /ping → home",
      "GET /users/{id} → show",
      "DELETE /users/{id} → remove",
    ]
  `);
});

test("Actix: attributes, scopes, resources and configuration", async () => {
  const routes = await routesOf(`
-- Cargo.toml --
[package]
name = "shop"
-- src/main.rs --
use actix_web::{get, test, web, App};
#[get("/{id}")]
async fn show() {}
async fn add() {}
fn config(cfg: &mut web::ServiceConfig) {
    cfg.service(web::resource("/tags").route(web::post().to(add)));
}
fn main() {
    App::new().service(web::scope("/users").service(show).configure(config)).route("/add", web::put().to(add));
}
fn shows() { test::TestRequest::get().uri("/users/1"); }
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET /users/{id} → show ← shows",
      "POST /users/tags → add",
      "PUT /add → add",
    ]
  `);
});
