import { expect, test } from "vitest";
import { check } from "./check.ts";

test("Tauri's invoke leads to the command", async () => {
  expect(
    await check(`
-- src-tauri/Cargo.toml --
[package]
name = "desk"
-- src-tauri/src/main.rs --
use tauri::command;
struct Disk;
impl Disk { fn free(&self) {} }
#[tauri::command]
fn free_space(disk: tauri::State<'_, Disk>) { disk.free(); }
#[command(rename_all = "snake_case")]
async fn eject() {}
fn plain() {}
-- src/disk.ts --
import { invoke as send } from "@tauri-apps/api/core";
import { invoke } from "lodash";
export const space = () => send<number>("free_space");
export const other = () => [send("plain"), invoke("eject")];
-- src/plain.js --
const { invoke } = window.__TAURI__.core;
function eject() { invoke("plugin:disk|eject"); }
`),
  ).toMatchSnapshot();
});

const PYO3 = `
-- Cargo.toml --
[package]
name = "fast-sum"
[dependencies]
pyo3 = "0.25"
-- pyproject.toml --
[tool.maturin]
module-name = "sums._core"
-- src/lib.rs --
#[pyfunction]
#[pyo3(name = "add")]
fn py_add() -> PyResult<Tally> { todo!() }
fn hidden() {}
#[pyclass]
struct Tally;
#[pymethods]
impl Tally {
    #[new]
    fn new() -> Self { Tally }
    #[pyo3(name = "total")]
    fn py_total(&self) {}
}
-- sums/__init__.py --
from ._core import Tally
from . import _core
def run():
    _core.add().total()
    _core.hidden()
    Tally()
`;

test("Python calls what PyO3 exports", async () => {
  expect(await check(PYO3)).toMatchSnapshot();
});

test("a stub of a PyO3 module leads on to Rust", async () => {
  const stub = "-- sums/_core.pyi --\ndef add() -> Tally: ...\nclass Tally:\n    def total(self): ...\n";
  const shown = await check(PYO3 + stub);
  expect(shown).toContain("run invokes sums/_core.pyi:add (import)");
  expect(shown).toContain("add invokes src/lib.rs:py_add (framework)");
  expect(shown).toContain("Tally.total invokes src/lib.rs:Tally.py_total (framework)");
});
