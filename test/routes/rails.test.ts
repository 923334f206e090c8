import { expect, test } from "vitest";
import { routesOf } from "./check.ts";

test("resources, scopes, helpers and request tests", async () => {
  const routes = await routesOf(`
-- config/routes.rb --
Rails.application.routes.draw do
  root "stories#index"
  resources :stories, only: %i[index show] do
    post :flag, on: :member
    resources :comments, only: [:create, :destroy], shallow: true
  end
  namespace :admin do
    resource :setting, only: :update
  end
  get "/top(/:length)" => "stories#index", as: "top"
  match "stories/preview", via: [:get, :post]
  get "/old", to: redirect("/")
end
-- app/controllers/stories_controller.rb --
class StoriesController
  def index; end
  def show; end
  def preview = redirect_to(stories_path)
  def flag = redirect_to(story_path(1))
end
-- app/controllers/admin/settings_controller.rb --
module Admin
  class SettingsController
    def update; end
  end
end
-- test/stories_test.rb --
class StoriesTest
  def test_flag = post(flag_story_path(1))
  def test_json = get("/stories.json")
  def test_setting = patch("/admin/setting")
end
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET / → StoriesController.index",
      "GET /stories → StoriesController.index ← StoriesController.preview, StoriesTest.test_json",
      "GET /stories/{id} → StoriesController.show ← StoriesController.flag",
      "POST /stories/{id}/flag → StoriesController.flag ← StoriesTest.test_flag",
      "POST /stories/{story_id}/comments",
      "DELETE /comments/{id}",
      "PATCH /admin/setting → Admin.SettingsController.update ← StoriesTest.test_setting",
      "PUT /admin/setting → Admin.SettingsController.update",
      "GET /top → StoriesController.index",
      "GET /top/{length} → StoriesController.index",
      "GET /stories/preview → StoriesController.preview",
      "POST /stories/preview → StoriesController.preview",
      "GET /old",
    ]
  `);
});
