import { expect, test } from "vitest";
import { project } from "../repo.ts";

/** Every edge that touches a resource, as `from → to`. */
async function edgesOf(fixture) {
  const { repository } = await project(fixture);
  const { nodes, edges } = await repository.export();
  const resources = new Set(nodes.filter(({ kind }) => kind === "resource").map(({ id }) => id));
  const touching = edges.filter(({ from, to }) => resources.has(from) || resources.has(to));
  for (const { to, kind, basis } of touching) {
    expect([kind, basis]).toEqual([to.startsWith("route:") ? "invokes" : "references", "framework"]);
  }
  expect((await repository.status()).edges).toBe(edges.length);
  return { repository, edges, found: touching.map(({ from, to }) => `${from} → ${to}`) };
}

test("code leads to the files that it imports or reads, and to those that define its settings", async () => {
  const { found } = await edgesOf(`
-- package.json --
{}
-- README.md --
Set POOL_LIMIT, and call gross.
-- .env --
PORT=80
APP_SECRET_KEY=x
-- compose.yml --
services:
  app:
    environment:
      - POOL_LIMIT=8
-- config/app.yml --
mail:
  sender: shop
-- sql/report.sql --
SELECT 1;
-- src/rates.json --
{ "vat": 19 }
-- src/tax.ts --
import rates from "./rates.json";
export const gross = (net) => net * rates.vat;
export const port = () => process.env.PORT;
export const sender = (config) => config.get("mail.sender");
export const label = () => ["README.md", "PORT"];
export const theirs = (read) => read("package.json");
-- src/app.py --
import os
from pydantic_settings import BaseSettings, SettingsConfigDict

class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="APP_")
    secret_key: str = ""

def pool():
    return os.environ["POOL_LIMIT"]

def report():
    return open("sql/report.sql")
`);
  expect(found).toEqual([
    "src/app.py:Settings.secret_key → .env",
    "src/app.py:pool → compose.yml",
    "src/app.py:report → sql/report.sql",
    "src/tax.ts → src/rates.json",
    "src/tax.ts:gross → src/rates.json",
    "src/tax.ts:port → .env",
    "src/tax.ts:sender → config/app.yml",
  ]);
});

test("Rails: views by convention and by name, partials, helpers, Haml and a schedule", async () => {
  const { found, repository } = await edgesOf(`
-- Gemfile --
gem "rails"
-- config/recurring.yml --
sweep:
  command: "Note.sweep"
-- app/controllers/notes_controller.rb --
class NotesController < ActionController::Base
  def show
    @draft = Note.new
  end

  def update
    render :show
  end
end
-- app/helpers/notes_helper.rb --
module NotesHelper
  def badge(note); end
end
-- app/models/note.rb --
class Note
  def self.sweep; end
  def editable?; end
  def title; end
  def color; end
  def spare; end
end
-- app/views/notes/show.html.erb --
<%# @draft.spare %><% if @draft.editable? # why %><%= badge @draft %><% end -%>
<%= render "card", item: @draft %>
<%= mystery.title %>
-- app/views/notes/_card.html.haml --
- notes.each do |note|
  - if note.color
    %b= item.title
  - else
    -# note.spare
%p done
`);
  expect(found).toEqual([
    "app/controllers/notes_controller.rb:NotesController.show → app/views/notes/show.html.erb",
    "app/controllers/notes_controller.rb:NotesController.update → app/views/notes/show.html.erb",
    "app/views/notes/_card.html.haml → app/models/note.rb:Note.color",
    "app/views/notes/_card.html.haml → app/models/note.rb:Note.title",
    "app/views/notes/show.html.erb → app/helpers/notes_helper.rb:NotesHelper.badge",
    "app/views/notes/show.html.erb → app/models/note.rb:Note.editable?",
    "app/views/notes/show.html.erb → app/views/notes/_card.html.haml",
    "config/recurring.yml → app/models/note.rb:Note",
    "config/recurring.yml → app/models/note.rb:Note.sweep",
  ]);
  const [title] = (await repository.fetch(["Note.title"])).results;
  expect(title.possible).toMatchObject([{ from: "app/views/notes/show.html.erb", sites: [3] }]);
  for (const name of ["Note.sweep", "Note.editable?", "Note.color"]) {
    expect((await repository.reach({ why: name })).why.status, name).toBe("reached");
  }
  const { unreached, uncertain, isolated } = await repository.reach();
  expect([...unreached, ...uncertain, ...isolated].filter((id) => !id.includes(".rb"))).toEqual([]);
});

test("Django and Jinja: variables, loops, filters, includes and links", async () => {
  const { found } = await edgesOf(`
-- polls/__init__.py --
-- polls/models.py --
class Choice:
    def share(self): ...

class Question:
    def choices(self) -> list[Choice]: ...
    def share(self): ...
-- polls/tags.py --
from django import template
register = template.Library()

@register.filter(name="percent")
def as_percent(value): ...
-- polls/urls.py --
from django.urls import path
from . import views
urlpatterns = [path("<int:pk>/", views.detail, name="detail"), path("about/", views.about)]
-- polls/views.py --
from django.shortcuts import render
from .models import Question

def detail(request, pk):
    return render(request, "polls/detail.html", {"question": Question()})

def about(request): ...
-- polls/templates/base.html --
<a href="/about/">{% block title %}{% endblock %}</a>
-- polls/templates/polls/detail.html --
{% extends "base.html" %}{# {{ question.share }} #}
{% for choice in question.choices %}{{ choice.share|percent }}{% endfor %}
<a href="{% url 'detail' 1 %}">again</a>
-- Procfile --
web: gunicorn polls.views:about
`);
  expect(found).toEqual([
    "Procfile → polls/views.py:about",
    "polls/templates/base.html → route:ANY /about/",
    "polls/templates/polls/detail.html → polls/models.py:Choice.share",
    "polls/templates/polls/detail.html → polls/models.py:Question.choices",
    "polls/templates/polls/detail.html → polls/tags.py:as_percent",
    "polls/templates/polls/detail.html → polls/templates/base.html",
    "polls/templates/polls/detail.html → route:ANY /{pk}/",
    "polls/views.py:detail → polls/templates/polls/detail.html",
  ]);
});

test("Spring and Thymeleaf: returned views, the model, fragments and properties", async () => {
  const { found } = await edgesOf(`
-- src/main/java/shop/Pet.java --
package shop;
public class Pet { public String getName() { return ""; } public boolean isNew() { return true; } }
-- src/main/java/shop/Pets.java --
package shop;
import org.springframework.stereotype.Controller;
@Controller
class Pets {
  private static final String FORM = "pets/form";
  @Value("\${shop.limit:3}") int limit;
  String edit(Model model, Pet pet) { model.addAttribute("pet", pet); return FORM; }
}
-- src/main/resources/application.properties --
shop.limit=4
-- src/main/resources/templates/layout.html --
<div th:fragment="page"></div>
-- src/main/resources/templates/pets/form.html --
<form th:replace="~{layout :: page}" th:object="\${pet}" th:if="\${pet.new}"><input th:field="*{name}"></form>
`);
  expect(found.map((edge) => edge.replaceAll(/src\/main\/(java\/shop|resources)\//g, ""))).toEqual([
    "Pets.java:Pets.edit → templates/pets/form.html",
    "Pets.java:Pets.limit → application.properties",
    "templates/pets/form.html → Pet.java:Pet.getName",
    "templates/pets/form.html → Pet.java:Pet.isNew",
    "templates/pets/form.html → templates/layout.html",
  ]);
});

test("Go: the dot, functions, defined templates and embedded files", async () => {
  const { found } = await edgesOf(`
-- go.mod --
module example.org/feeds
-- main.go --
package main

import "html/template"

//go:embed web/*.html
var files FS

type Feed struct{}
type Page struct{}

func (Feed) Label() string { return "" }
func (Page) Feeds() []Feed { return nil }
func (Page) Label() string { return "" }
func shout(text string) string { return text }

var functions = template.FuncMap{"loud": shout}

func show(t *template.Template) { t.ExecuteTemplate(nil, "list.html", Page{}) }
-- web/list.html --
{{ range .Feeds }}{{ .Label | loud }}{{ end }}{{ template "footer" }}
-- web/parts.html --
{{ define "footer" }}bye{{ end }}
`);
  expect(found).toEqual([
    "main.go:files → web/list.html",
    "main.go:files → web/parts.html",
    "main.go:show → web/list.html",
    "web/list.html → main.go:Feed.Label",
    "web/list.html → main.go:Page.Feeds",
    "web/list.html → main.go:shout",
    "web/list.html → web/parts.html",
  ]);
});

test("Razor: views by convention, the model and partials", async () => {
  const { found } = await edgesOf(`
-- Controllers/CartController.cs --
namespace Shop;
public class Line { public int Price() => 1; }
public class Cart { public List<Line> Lines { get; set; } public int Total() => 1; }
public class CartController : Controller { public IActionResult Index() => View(new Cart()); }
-- Views/Cart/Index.cshtml --
@model Cart
@* @Model.Total() *@
@foreach (var line in Model.Lines) { <b>@line.Price()</b> }
<partial name="_Footer" />
-- Views/Shared/_Footer.cshtml --
bye
`);
  expect(found.map((edge) => edge.replace("Controllers/CartController.cs:", ""))).toEqual([
    "CartController.Index → Views/Cart/Index.cshtml",
    "Views/Cart/Index.cshtml → Cart",
    "Views/Cart/Index.cshtml → Cart.Lines",
    "Views/Cart/Index.cshtml → Line.Price",
    "Views/Cart/Index.cshtml → Views/Shared/_Footer.cshtml",
  ]);
});

test("Angular: a template in its own file, and one inside the component", async () => {
  const { found, edges } = await edgesOf(`
-- src/shell.ts --
import { Component, Pipe } from "@angular/core";
@Pipe({ name: "loud" })
export class Loud { transform() {} }
@Component({ selector: "x-badge", template: '<b (click)="blink()"></b>' })
export class Badge { blink() {} }
@Component({ selector: "x-shell", templateUrl: "./shell.html" })
export class Shell { toggle() {} title() {} item() {} }
-- src/shell.html --
<x-badge *ngFor="let item of all" (click)="toggle(item)">{{ title() | loud }}</x-badge>
`);
  expect(found.map((edge) => edge.replaceAll("src/", ""))).toEqual([
    "shell.html → shell.ts:Badge",
    "shell.html → shell.ts:Loud.transform",
    "shell.html → shell.ts:Shell.title",
    "shell.html → shell.ts:Shell.toggle",
    "shell.ts:Shell → shell.html",
  ]);
  expect(edges).toContainEqual(
    expect.objectContaining({ from: "src/shell.ts:Badge", to: "src/shell.ts:Badge.blink", kind: "references" }),
  );
});

test("Blade: a view is a source file, with the same edges", async () => {
  const { edges } = await edgesOf(`
-- app/Models/Post.php --
<?php
namespace App\\Models;
class Post { function excerpt() {} static function latest() {} function spare() {} }
-- app/Show.php --
<?php
function show($post) { return view('posts.show', compact('post')); }
-- resources/views/layout.blade.php --
<main></main>
-- resources/views/posts/show.blade.php --
@extends('layout')
{{ $post->excerpt() }} {{ \\App\\Models\\Post::latest() }} {{-- {{ $post->spare() }} --}}
`);
  const touching = edges.filter(({ from, to, kind }) => kind === "references" && `${from}${to}`.includes("blade"));
  expect(touching.map(({ from, to }) => `${from} → ${to}`.replace(/\S*\//g, ""))).toEqual([
    "Show.php:show → show.blade.php",
    "show.blade.php → Post.php:Post.excerpt",
    "show.blade.php → Post.php:Post.latest",
    "show.blade.php → layout.blade.php",
  ]);
});
