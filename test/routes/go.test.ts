import { expect, test } from "vitest";
import { routesOf } from "./check.ts";

test("net/http: nested muxes, and a client that passes its paths on", async () => {
  const routes = await routesOf(`
-- go.mod --
module example.org/feeds
-- main.go --
package main
import "net/http"
type page struct{}
func (p *page) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
func feed(w http.ResponseWriter, r *http.Request) {}
func api() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /feeds/{id}", feed)
	mux.HandleFunc("DELETE /feeds/{id}", func(w http.ResponseWriter, r *http.Request) { feed(w, r) })
	return mux
}
func main() {
	root := http.NewServeMux()
	root.Handle("/v1/", http.StripPrefix("/v1", api()))
	root.Handle("GET /{$}", &page{})
	http.HandleFunc("/files/{path...}", feed)
}
-- client/request.go --
package client
import "net/http"
type request struct{ endpoint string }
func (r *request) Get(path string) { r.execute(http.MethodGet, path) }
func (r *request) Delete(path string) { r.execute(http.MethodDelete, path) }
func (r *request) execute(method, path string) { http.NewRequest(method, r.endpoint+path, nil) }
-- client/client.go --
package client
import "fmt"
func Feed(r *request, id int) { r.Get(fmt.Sprintf("/v1/feeds/%d", id)) }
func Drop(r *request, id int) { r.Delete(fmt.Sprintf("/v1/feeds/%d", id)) }
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET /v1/feeds/{id} → feed ← Feed",
      "DELETE /v1/feeds/{id} → feed ← Drop",
      "GET / → page.ServeHTTP",
      "ANY /files/{path} → feed",
    ]
  `);
});

test("chi, Gin and gorilla/mux", async () => {
  const routes = await routesOf(`
-- go.mod --
module example.org/shop
-- a/a.go --
package a
import "github.com/go-chi/chi/v5"
func show() {}
func admin() chi.Router {
	r := chi.NewRouter()
	r.Delete("/users/{id:[0-9]+}", show)
	return r
}
func Serve() {
	r := chi.NewRouter()
	r.Route("/articles", func(r chi.Router) {
		r.With(nil).Get("/", show)
		r.Route("/{id}", func(r chi.Router) { r.Put("/", show) })
	})
	r.Mount("/admin", admin())
}
-- b/b.go --
package b
import "github.com/gin-gonic/gin"
const version = "/v1"
func show() {}
func users(group *gin.RouterGroup) { group.GET("/:id", show) }
func Serve() {
	r := gin.Default()
	v1 := r.Group(version)
	users(v1.Group("/users"))
	{
		g := v1.Group("/a")
		g.POST("", show)
	}
	{
		g := v1.Group("/b")
		g.Any("/*rest", show)
	}
}
-- c/c.go --
package c
import ("net/http"; "github.com/gorilla/mux")
type server struct{ router *mux.Router }
func show() {}
func (s *server) routes() {
	api := s.router.PathPrefix("/api").Subrouter()
	api.HandleFunc("/keys/{key}", show).Methods(http.MethodGet, "HEAD")
	api.Methods("POST").Path("/keys").HandlerFunc(show)
}
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "DELETE /admin/users/{id} → show",
      "GET /articles → show",
      "PUT /articles/{id} → show",
      "GET /v1/users/{id} → show",
      "POST /v1/a → show",
      "ANY /v1/b/{rest} → show",
      "GET /api/keys/{key} (partial) → show",
      "HEAD /api/keys/{key} (partial) → show",
      "POST /api/keys (partial) → show",
    ]
  `);
});

test("Gin's static files, and a route that only its middleware answers", async () => {
  const routes = await routesOf(`
-- main.go --
package main
import (
	"net/http"
	"github.com/gin-gonic/gin"
)
func main() {
	g := gin.New()
	g.Group("/ui").Static("/assets/", "./assets")
	g.StaticFS("/image", http.Dir("images"))
	g.StaticFile("/favicon.ico", "./favicon.ico")
	g.OPTIONS("/*any")
	other.Static("/no", "./no")
}
func logo() { http.Get("http://localhost/image/a/logo.png") }
`);
  expect(routes.sort()).toEqual([
    "GET /favicon.ico",
    "GET /image/{filepath} ← logo",
    "GET /ui/assets/{filepath}",
    "HEAD /favicon.ico",
    "HEAD /image/{filepath}",
    "HEAD /ui/assets/{filepath}",
    "OPTIONS /{any}",
  ]);
});
