/** A back end, its browser client and a test. */
export const APP = {
  "api/app.py": `from fastapi import APIRouter, FastAPI

app = FastAPI()
books = APIRouter(prefix="/books")

def lend(number):
    return number

@books.get("/new")
def blank_form():
    return {}

@books.get("/{book_id}")
def show(book_id: int):
    return book_id

@books.delete("/{book_id}")
def remove(book_id: int):
    return None

@books.post("/{book_id}/loans")
def borrow(book_id: int):
    return lend(book_id)

@app.get("/{page:path}")
def fallback(page: str):
    return page

app.include_router(books, prefix="/api")
`,
  "web/books.ts": `export function take(id: number) {
  return fetch("/api/books/" + id + "/loans", { method: "POST" });
}
`,
  "tests/test_books.py": `from fastapi.testclient import TestClient
from api.app import app

client = TestClient(app)

def test_loan():
    client.post("/api/books/1/loans")
`,
  "notes.md": Array.from({ length: 100 }, (_, i) => `note ${i + 1}`).join("\n"),
};

export const SHOW = "route:GET /api/books/{book_id}";
export const REMOVE = "route:DELETE /api/books/{book_id}";
export const BORROW = "route:POST /api/books/{book_id}/loans";
