import { test } from "vitest";
import { check } from "../reach/check.ts";

test("Laravel loads routes, controllers, providers and migrations", () =>
  check(
    {
      "composer.json": '{"type":"project","require":{"laravel/framework":"^11"}}',
      "routes/web.php": `<?php\nuse App\\Http\\Controllers\\NoteController;\nuse Illuminate\\Support\\Facades\\Route;
Route::get('/notes', [NoteController::class, 'index']);\n`,
      "app/Http/Controllers/NoteController.php": `<?php\nnamespace App\\Http\\Controllers;\nuse App\\Support\\Digest;
class NoteController {\n  public function index() { return (new Digest())->build(); }\n  private function spare() {}\n}\n`,
      "app/Providers/AppServiceProvider.php":
        "<?php\nnamespace App\\Providers;\nclass AppServiceProvider {\n  public function boot() {}\n}\n",
      "database/migrations/create_notes.php": "<?php\nclass CreateNotes {\n  public function up() {}\n}\n",
      "app/Support/Digest.php":
        "<?php\nnamespace App\\Support;\nclass Digest {\n  public function build() {}\n  public function old() {}\n}\n",
    },
    ["app/Http/Controllers/NoteController.php:NoteController.spare", "app/Support/Digest.php:Digest.old"],
  ));
