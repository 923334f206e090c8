import { expect, test } from "vitest";
import { routesOf } from "./check.ts";

test("groups, resources, each way of naming a handler, and tests", async () => {
  const routes = await routesOf(String.raw`
-- routes/web.php --
<?php
use App\Http\Controllers\Notes;
use Illuminate\Support\Facades\Route;
Route::get('/', Notes::class)->name('home');
Route::prefix('admin')->name('admin.')->group(function () {
    Route::post('notes/{note}', [Notes::class, 'store'])->name('save');
    Route::group(['prefix' => 'old'], function () { Route::get('/', 'Notes@index'); });
    Route::controller(Notes::class)->group(function () { Route::match(['put'], '/all', 'index'); });
});
-- routes/api.php --
<?php
use App\Http\Controllers\Notes;
Route::apiResource('categories.notes', Notes::class)->only(['index', 'store']);
-- app/Http/Controllers/Notes.php --
<?php
namespace App\Http\Controllers;
class Notes {
    function __invoke() {}
    function index() { return to_route('home'); }
    function store() {}
}
-- tests/NotesTest.php --
<?php
class NotesTest {
    function testSave() { $this->actingAs($user)->post(route('admin.save', 1)); }
    function testList() { $this->getJson("/api/categories/{$id}/notes"); }
}
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET /api/categories/{category}/notes → Notes.index ← NotesTest.testList",
      "POST /api/categories/{category}/notes → Notes.store",
      "GET / → Notes.__invoke ← Notes.index",
      "POST /admin/notes/{note} → Notes.store ← NotesTest.testSave",
      "GET /admin/old → Notes.index",
      "PUT /admin/all → Notes.index",
    ]
  `);
});
