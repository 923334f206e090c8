import { test } from "vitest";
import { check } from "../reach/check.ts";

test("Rails loads its settings, controllers and jobs", () =>
  check(
    {
      Gemfile: 'gem "rails"\n',
      "config/routes.rb": "Rails.application.routes.draw do\n  resources :notes\nend\n",
      "app/controllers/notes_controller.rb":
        "class NotesController < ActionController::Base\n  def index\n    Digest.new.build\n  end\nend\n",
      "app/jobs/tidy_job.rb": "class TidyJob < ActiveJob::Base\n  def perform; end\nend\n",
      "app/services/digest.rb": "class Digest\n  def build; end\n  def spare; end\nend\n",
      "app/services/old.rb": "class Old\nend\n",
    },
    ["app/services/digest.rb:Digest.spare", "app/services/old.rb", "app/services/old.rb:Old"],
  ));
