import { expect, test } from "vitest";
import { check, link } from "./check.ts";

test("definitions and their docs", async () => {
  expect(
    await check(`
-- src/lib.rs --
//! Shapes.

/// A point.
#[derive(Clone, Default)]
/// It is flat.
pub struct Point { x: f64 }
pub enum Shape { Dot(Point), Empty }
type Spot = Point;
static ORIGIN: Spot = Point { x: 0.0 };
impl Point {
    const ZERO: f64 = 0.0;
    // Not a doc comment, but all there is.
    fn x(&self) -> f64 { self.x + Self::ZERO }
}
fn outer() {
    inner();
    fn inner() { ORIGIN.clone().x(); }
    Shape::Dot(Point::default());
}
`),
  ).toMatchSnapshot();
});

test("workspaces, module files and use trees", async () => {
  expect(
    await check(`
-- Cargo.toml --
[workspace]
[workspace.dependencies]
tools = { path = "util", package = "my-util" }
-- util/Cargo.toml --
[package]
name = "my-util"
[lib]
path = "root.rs"
-- util/root.rs --
mod help;
pub use crate::help::help;
-- util/help.rs --
pub fn help() {}
-- app/Cargo.toml --
[package]
name = "my-app"
[dependencies]
tools.workspace = true
log = "1"
-- app/src/lib.rs --
pub mod a;
#[path = "odd.rs"]
mod b;
pub fn log() { log::log(); b::odd(); }
-- app/src/odd.rs --
pub fn odd() {}
-- app/src/a.rs --
pub mod deep;
pub fn middle() {}
-- app/src/a/deep/mod.rs --
use crate::{a::{self, middle as mid}, *};
pub fn deep(a: u8) {
    mid();
    a::middle();
    log();
    super::super::log();
    tools::help();
}
mod tests {
    use super::*;
    fn test() { deep(1); super::super::middle(); }
}
-- app/src/main.rs --
mod cli;
fn log() { my_app::log(); }
-- app/src/cli.rs --
use my_app::a;
use a::deep::*;
fn run() { crate::log(); deep(1); }
`),
  ).toMatchSnapshot();
});

test("variants and modules hide no function", async () => {
  expect(
    await check(`
-- src/lib.rs --
enum Query { Or(u8) }
impl Query {
    fn or() {
        use Query::*;
        or();
        Or(1);
    }
}
fn or() {}
mod tests {
    use super::*;
    mod or {
        use super::*;
        fn works() { or(); }
    }
}
`),
  ).toMatchSnapshot();
});

test("traits, bounds and impl blocks in other files", async () => {
  expect(
    await check(`
-- src/lib.rs --
mod impls;
pub trait Named { fn name(&self) -> u8; fn same(&self, other: &Self) {} }
pub trait Source { type Item: Named; fn get(&self) -> Self::Item; }
pub struct Cat;
pub struct Dog;
pub struct Pen<T> { pet: T }
fn run<S>(source: S, any: Box<dyn Named>, pen: Pen<Cat>) where S: Source {
    source.get().name();
    any.name();
    pen.pet().name();
    Dog.name();
    <Dog as Named>::name(&Dog);
    Pen::from(Cat);
    pen.same(&Cat);
}
-- src/impls.rs --
use crate::*;
impl Named for Cat { fn name(&self) -> u8 { 1 } fn same(&self, other: &Cat) {} }
impl Named for Dog { fn name(&self) -> u8 { self.name() } }
impl Dog { fn name(&self) -> u8 { 2 } }
impl<P: Named> Pen<P> { fn pet(&self) -> &P { self.pet.name(); &self.pet } }
impl From<Dog> for Pen<Dog> { fn from(pet: Dog) -> Self { Self { pet } } }
impl From<Cat> for Pen<Cat> { fn from(pet: Cat) -> Self { Pen { pet } } }
impl<N: Named> Named for Box<N> { fn name(&self) -> u8 { (**self).name() } }
impl Pen<Cat> { fn feed(&self) {} }
impl Pen<Dog> { fn feed(&self) { self.feed() } }
impl<T> std::ops::Deref for Pen<T> { type Target = T; fn deref(&self) -> &Self::Target { &self.pet } }
`),
  ).toMatchSnapshot();
});

test("types flow through the standard library and patterns", async () => {
  expect(
    await check(`
-- src/lib.rs --
use std::{collections::HashMap, sync::{Arc, Mutex}};
struct Job;
impl Job { fn run(&self) {} fn len(&self) {} }
enum Step { One(u8, Job), Many { jobs: Vec<Job> } }
async fn load() -> Result<Option<Job>, ()> {}
async fn all(jobs: Vec<Job>, map: HashMap<u8, Job>, step: Step, pair: (u8, Job)) {
    if let Some(job) = load().await? { job.run() }
    jobs.iter().enumerate().for_each(|(_, job)| job.run());
    for (_, job) in &map { job.run() }
    Arc::new(Mutex::new(Job)).lock().unwrap().run();
    pair.1.run();
    jobs.len();
    match step {
        Step::One(_, job) => job.run(),
        Step::Many { jobs } => jobs[0].run(),
    }
    let jobs = jobs.first().unwrap();
    jobs.len();
}
`),
  ).toMatchSnapshot();
});

test("macros and the calls in their arguments", async () => {
  expect(
    await check(`
-- src/lib.rs --
#[macro_use]
mod macros;
mod user;
pub struct Job;
impl Job { pub fn new() -> Job { Job } pub fn id(&self) -> u8 { 1 } }
pub fn report() {}
-- src/macros.rs --
macro_rules! note { ($job:expr) => { $crate::report(); $job.id() } }
-- src/user.rs --
use crate::Job;
fn write() {}
fn run(jobs: Vec<Job>) {
    note!(1);
    write!(out, "{id}", id = Job::new().id());
    assert!(jobs.iter().all(|job| job.id() > 0));
    vec![Job::new()][0].id();
    define! { fn write() {} }
    case!(|job: &Job, write| { let other: Job = job.copy(); write();
        job.id();
        other.id();
    });
}
`),
  ).toMatchSnapshot();
});

test("a module path that leaves the repository leads nowhere", async () => {
  const { linked } = await link(
    `-- src/lib.rs --\n#[path = "../../x.rs"]\nmod x;\nfn f() { x::g() }\n-- x.rs --\npub fn g() {}\n`,
  );
  expect(linked.get("src/lib.rs").edges).toEqual([]);
});

test("a broken manifest, and a file that is cut off anywhere, are still read", async () => {
  const text = `use a::{b, c::*};\nimpl<T: A> B for C<T> { fn f(&self) { let D(x) = m!(a.b::<E>(|y| y?)); } }`;
  const fixture = [...text].map((_, i) => `-- p${i}.rs --\n${text.slice(0, i + 1)}\n`).join("");
  const { files } = await link(`-- Cargo.toml --\n[package\n${fixture}`);
  expect(files.size).toBe(text.length);
  expect([...files.values()].at(-1).outline.entries.map((entry) => entry.localId)).toEqual(["C.f"]);
});

test("a value in a library's wrapper keeps its type", async () => {
  expect(
    await check(`
-- src/lib.rs --
use axum::extract::State;
use actix_web::web;
use std::sync::Arc;
pub struct Db;
impl Db { pub fn count(&self) {} }
pub struct Many<T>(Vec<T>);
fn unpacked(State(db): State<Arc<Db>>) { db.count(); }
fn unknown(garde::Valid(db): garde::Valid<Db>) { db.count(); }
fn whole(db: web::Data<Db>) { db.count(); }
fn field(db: State<Db>) { db.0.count(); }
async fn locked(db: tokio::sync::Mutex<Db>) { db.lock().await.count(); }
fn own(Many(all): Many<Db>) { all.count(); }
`),
  ).toMatchSnapshot();
});

test("collections that begin empty, a map's iterators and default type arguments", async () => {
  expect(
    await check(`
-- src/lib.rs --
use std::collections::{btree_map, HashMap};
struct Job;
impl Job { fn run(&self) {} }
struct Slot<T = Job> { held: T }
fn later(job: Job) {
    let mut all = Vec::new();
    all.push(job);
    all[0].run();
}
fn keyed() {
    let mut all = HashMap::new();
    all.insert(1, Job);
    for job in all.values() { job.run(); }
}
fn listed(all: btree_map::Values<'_, u8, Job>) { all.for_each(|job| job.run()); }
fn plain(slot: Slot) { slot.held.run(); }
`),
  ).toMatchSnapshot();
});

test("an impl counts only where its package is used, and under an alias too", async () => {
  expect(
    await check(`
-- tool/Cargo.toml --
[package]
name = "tool"
-- tool/src/lib.rs --
pub trait Shout { fn shout(&self); }
impl Shout for str { fn shout(&self) {} }
pub struct Held<T>(T);
pub type Number = Held<u8>;
impl Number { pub fn add(&self) {} }
-- user/Cargo.toml --
[package]
name = "user"
[dependencies]
tool = { path = "../tool" }
-- user/src/lib.rs --
fn run(n: tool::Number) { "a".shout(); n.add(); }
-- other/Cargo.toml --
[package]
name = "other"
-- other/src/lib.rs --
fn run() { "a".shout(); }
`),
  ).toMatchSnapshot();
});
