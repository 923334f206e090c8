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

test("reqwest's requests, and a handler that has the name of its module", async () => {
  const routes = await routesOf(`
-- Cargo.toml --
[package]
name = "shop"
-- src/main.rs --
mod routes;
use actix_web::{web, App};
use crate::routes::{health, login};
fn main() { App::new().route("/health", web::get().to(health)).route("/login", web::post().to(login)); }
-- src/routes/mod.rs --
mod health;
mod login;
pub use health::*;
pub use self::login::*;
-- src/routes/health.rs --
use super::*;
pub async fn health() {}
-- src/routes/login.rs --
pub async fn login() {}
-- tests/api.rs --
async fn logs_in(app: App) { app.client.post(&format!("{}/login", &app.address)).body("").send().await; }
async fn typed(client: &reqwest::Client) { let request = client.request(Method::POST, "http://localhost/login"); }
async fn is_up() { reqwest::get("http://localhost:8000/health").await; }
fn looks_up(pages: Pages) { pages.get("/health"); }
`);
  expect(routes).toEqual(["GET /health → health ← is_up", "POST /login → login ← logs_in, typed"]);
});
