import { expect, test } from "vitest";
import { routesOf } from "./check.ts";

test("FastAPI: prefixes from constants and other files, and clients", async () => {
  const routes = await routesOf(`
-- app/__init__.py --
-- app/config.py --
class Settings:
    PREFIX: str = "/api/v1"
settings = Settings()
-- app/main.py --
from fastapi import FastAPI
from app import books
from app.config import settings
def create():
    app = FastAPI()
    app.include_router(books.router, prefix=settings.PREFIX)
    return app
-- app/books.py --
from fastapi import APIRouter
router = APIRouter(prefix="/books")
spare = APIRouter()
cache = {}
@router.get("/{id}")
def show(id): pass
@router.get("/new")
def form(): pass
@router.api_route("/{rest:path}", methods=["PUT", "PATCH"])
def store(rest): pass
@spare.get("/lost")
def lost(): pass
@cache.get("/no")
def no(): pass
-- app/calls.py --
import httpx, requests
def other_host(): requests.get("https://example.org/api/v1/books/1")
def own_host(n): requests.get("http://localhost:8000/api/v1/books/%s" % n)
def with_base():
    with httpx.Client(base_url="/api/v1") as client:
        client.put("/books/a/b")
def computed(kind): requests.get(f"/api/v1/{kind}/new")
-- tests/test_books.py --
from app.config import settings
def test_form(client): client.get(f"{settings.PREFIX}/books/new?x=1")
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET /api/v1/books/{id} → show ← own_host, computed?",
      "GET /api/v1/books/new → form ← computed?, test_form",
      "PUT /api/v1/books/{rest} → store ← with_base",
      "PATCH /api/v1/books/{rest} → store",
      "GET /lost (partial) → lost",
    ]
  `);
});

test("Flask: blueprints, class views and names", async () => {
  const routes = await routesOf(`
-- app.py --
from flask import Flask, url_for
from flask.views import MethodView
import auth
app = Flask(__name__)
app.register_blueprint(auth.bp, url_prefix="/account")
class Notes(MethodView):
    def get(self): pass
    def post(self): pass
app.add_url_rule("/notes/<int:id>", view_func=Notes.as_view("notes"))
def leave(): return url_for("auth.login")
-- auth.py --
from flask import Blueprint
bp = Blueprint("auth", __name__, url_prefix="/auth")
@bp.route("/login", methods=("GET", "POST"))
def login(): pass
-- tests/test_app.py --
from app import app
def test_note(): app.test_client().post("/notes/3")
def test_word(client): client.post("/notes/three")
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET /notes/{id} → Notes.get",
      "POST /notes/{id} → Notes.post ← test_note",
      "GET /account/login → login ← leave",
      "POST /account/login → login",
    ]
  `);
});

test("Django and Django REST Framework", async () => {
  const routes = await routesOf(String.raw`
-- site1/__init__.py --
-- site1/urls.py --
from django.urls import include, path, re_path
from rest_framework import routers
from polls import views
router = routers.DefaultRouter()
router.register(r"votes", views.Votes, basename="vote")
extra = [re_path(r"^(?P<year>[0-9]+)/feed\.xml$", views.detail)]
urlpatterns = [path("polls/", include("polls.urls")), path("archive/", include(extra))]
urlpatterns += [path("api/", include(router.urls))]
-- polls/__init__.py --
-- polls/urls.py --
from django.urls import path
from . import views
app_name = "polls"
urlpatterns = [path("<int:pk>/", views.detail, name="detail"), path("", views.Index.as_view())]
-- polls/views.py --
from django.views import View
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
def detail(request, pk): pass
class Index(View):
    def get(self, request): pass
class Votes(mixins.ListModelMixin, viewsets.GenericViewSet):
    lookup_field = "code"
    def destroy(self, request): pass
    @action(detail=True, methods=["post"])
    def undo(self, request): pass
-- tests/test_polls.py --
from django.test import TestCase
from django.urls import reverse
class PollTests(TestCase):
    def test_detail(self): self.client.get(reverse("polls:detail", args=[1]))
    def test_undo(self): self.client.post(reverse("vote-undo", args=[1]))
    def test_index(self): self.client.get("/polls/")
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "ANY /polls/{pk}/ → detail ← PollTests.test_detail",
      "ANY /polls/ → Index, Index.get ← PollTests.test_index",
      "POST /api/votes/{code}/undo/ → Votes.undo ← PollTests.test_undo",
      "GET /api/votes/ → Votes",
      "DELETE /api/votes/{code}/ → Votes.destroy",
      "ANY /archive/{year}/feed.xml → detail",
    ]
  `);
});
