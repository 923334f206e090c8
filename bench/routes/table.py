"""Prints a Python application's own route table, one `METHOD PATH` a line.

    python table.py flask MODULE:APP_OR_FACTORY | fastapi MODULE:APP | django SETTINGS_MODULE
"""
import importlib
import os
import sys

sys.path.insert(0, os.getcwd())


def load(target):
    module, name = target.split(":")
    found = getattr(importlib.import_module(module), name)
    return found() if type(found).__name__ == "function" else found


def flask(target):
    for rule in load(target).url_map.iter_rules():
        # Flask itself adds the static files, HEAD and OPTIONS.
        if rule.endpoint.split(".")[-1] != "static":
            yield from ((method, rule.rule) for method in rule.methods - {"HEAD", "OPTIONS"})


def fastapi(target):
    for path, operations in load(target).openapi()["paths"].items():
        yield from ((method.upper(), path) for method in operations)


def django(settings):
    os.environ["DJANGO_SETTINGS_MODULE"] = settings
    importlib.import_module("django").setup()
    from django.contrib.admindocs.views import simplify_regex
    from django.urls import get_resolver

    def walk(patterns, prefix):
        for each in patterns:
            if not hasattr(each, "url_patterns"):
                yield "ANY", simplify_regex(prefix + str(each.pattern))
            # The admin site's patterns are written in Django, not in the application.
            elif each.app_name != "admin":
                yield from walk(each.url_patterns, prefix + str(each.pattern))

    return walk(get_resolver().url_patterns, "")


for method, path in {"flask": flask, "fastapi": fastapi, "django": django}[sys.argv[1]](sys.argv[2]):
    print(method, path)
