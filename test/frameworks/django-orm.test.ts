import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("managers give records, and relations their models", async () => {
  const edges = await edgesOf(`
-- books/models.py --
from django.db import models
class Shelf(models.Manager):
    def dusty(self): pass
class Book(models.Model):
    author = models.ForeignKey("Author", on_delete=models.CASCADE)
    objects = Shelf()
    def lend(self): self.author.thank()
class Author(models.Model):
    books = models.ManyToManyField(Book)
    def thank(self): pass
-- books/views.py --
from django.shortcuts import get_object_or_404
from .models import Author, Book
def one(): Author.objects.filter(a=1).first().thank()
def each(author: Author):
    for book in author.books.all(): book.lend()
def custom():
    Book.objects.dusty()
    Book.objects.get(pk=1).lend()
def found(): get_object_or_404(Book, pk=1).lend()
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "Book.author ⇒ Author",
      "Book.lend → Author.thank",
      "Book.objects → Shelf",
      "custom → Book.lend",
      "custom → Shelf.dusty",
      "each → Book.lend",
      "found → Book.lend",
      "one → Author.thank",
    ]
  `);
});

test("a model inherits the manager that its base declares", async () => {
  const edges = await edgesOf(`
-- models.py --
from django.db import models
class Shelf(models.Manager):
    def dusty(self): pass
class BaseModel(models.Model):
    objects = Shelf()
    def lend(self): pass
class Book(BaseModel):
    def lend(self): pass
def custom(): Book.objects.dusty()
def usual(): Book.objects.first().lend()
`);
  expect(edges).toEqual(["BaseModel.objects → Shelf", "custom → Shelf.dusty", "usual → Book.lend"]);
});
