"""Writes the calls that clang sees in a project, in the form that ../sites.ts describes.

Usage: python3 oracle.py CLONE BUILD > calls.json
BUILD is a folder of its own that holds compile_commands.json.
It needs the Python bindings of libclang 19 or later, the first whose spelling locations lead into macros.
"""

import filecmp
import glob
import json
import os
import re
import sys
from collections import defaultdict
from ctypes import byref, c_uint
from functools import cache

from clang import cindex
from clang.cindex import CursorKind as Kind

ROOT = os.path.realpath(sys.argv[1]) + "/"
BUILD = os.path.realpath(sys.argv[2]) + "/"
FUNCTIONS = {Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.FUNCTION_TEMPLATE, Kind.CONVERSION_FUNCTION}
CLASSES = {Kind.STRUCT_DECL, Kind.CLASS_DECL, Kind.UNION_DECL, Kind.CLASS_TEMPLATE}
TYPE_NAMES = {Kind.TYPE_REF, Kind.TEMPLATE_REF}
lib = cindex.conf.lib

sites = {}
definitions = defaultdict(set)
names = defaultdict(lambda: defaultdict(set))
untyped = set()
visited = set()


@cache
def relative(name):
    path = os.path.realpath(name)
    if path.startswith(BUILD):
        # A build may copy headers to its own folder.
        originals = glob.glob(f"{glob.escape(ROOT)}**/{os.path.basename(path)}", recursive=True)
        path = next((each for each in originals if not each.startswith(BUILD) and filecmp.cmp(each, path, False)), "")
    return path[len(ROOT) :] if path.startswith(ROOT) else None


@cache
def source(path):
    with open(ROOT + path, "rb") as file:
        return file.read()


def where(location, resolve=lib.clang_getFileLocation):
    """Path, line, column and offset. In a macro's argument that is where it is written, and in its text where it is used."""
    file, line, column, offset = cindex.c_object_p(), c_uint(), c_uint(), c_uint()
    resolve(location, byref(file), byref(line), byref(column), byref(offset))
    return relative(cindex.File(file).name) if file else None, line.value, column.value - 1, offset.value


def word_at(path, offset):
    return re.compile(rb"\w*").match(source(path), offset).group().decode()


def place(cursor):
    """The name is the written one, which a macro may have changed."""
    path, line, _, offset = where(cursor.location)
    word = word_at(path, offset) if path else ""
    return path, line, cursor.spelling if word in ("", "operator") else word


def target(cursor):
    """An instance of a template counts as the template."""
    while (template := lib.clang_getSpecializedCursorTemplate(cursor)) is not None:
        if where(template.location) != where(cursor.location) and cursor.is_definition() and cursor.kind in FUNCTIONS:
            break
        cursor = template
    definition = cursor.get_definition()
    return (None, place(definition)) if definition is not None else (cursor.get_usr(), place(cursor))


def add(at, targets, required, prototypes=()):
    site = sites.setdefault((at[:3], targets[0]), {"targets": [], "prototypes": set(), "required": False})
    site["prototypes"].update(prototypes)
    site["targets"] += [each for each in targets if each not in site["targets"]]
    site["required"] |= required


def written_types(cursor):
    found = [child for child in cursor.get_children() if child.kind in TYPE_NAMES]
    return [target(child.referenced) for child in found]


def construct(cursor, constructor, parent, at):
    """Making an object invokes its class. It must be found where the source names the class for that purpose."""
    is_plain = parent.kind == Kind.VAR_DECL and where(parent.location) == at
    named = written_types(cursor)
    if is_plain or parent.kind in (Kind.CXX_NEW_EXPR, Kind.CXX_FUNCTIONAL_CAST_EXPR):
        named += written_types(parent)
    is_written = where(cursor.location, lib.clang_getSpellingLocation) == at
    add(at, [target(constructor.semantic_parent), *named], bool(named) and is_written)


def call(cursor, parent, at):
    callee = cursor.referenced
    if callee is None or callee.kind == Kind.OVERLOADED_DECL_REF or cursor.type.kind == cindex.TypeKind.DEPENDENT:
        untyped.add(f"{at[0]}:{at[1]}")
    elif callee.kind == Kind.CONSTRUCTOR:
        construct(cursor, callee, parent, at)
    elif callee.kind in FUNCTIONS or (callee.kind == Kind.VAR_DECL and callee.semantic_parent.kind not in FUNCTIONS):
        name = next((each for each in callee_names(cursor) if each.referenced == callee), cursor)
        at = where(name.location)
        if at[0] is None:
            return
        is_written = where(name.location, lib.clang_getSpellingLocation) == at
        if re.match(r"operator\W", callee.spelling) and callee.kind != Kind.CONVERSION_FUNCTION:
            # Not those that the compiler writes, as for a lambda or a plain assignment, nor those of a range's loop.
            home = where(callee.location)
            is_written &= home[0] is not None and word_at(home[0], home[3]) == "operator"
            is_written &= source(at[0])[at[3] : at[3] + 1] != b":"
        else:
            is_written &= word_at(at[0], at[3]) == callee.spelling
        add(at, [target(callee)], is_written, [place(callee.canonical)])


def callee_names(cursor):
    for child in cursor.get_children():
        while child.kind in (Kind.UNEXPOSED_EXPR, Kind.PAREN_EXPR):
            child = next(child.get_children(), cursor)
        if child.kind in (Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR):
            yield child


def visit(cursor, parent):
    at = where(cursor.location)
    path, line, _, offset = at
    kind = cursor.kind
    if path is not None:
        names[path][line].add(word_at(path, offset))
        if kind == Kind.MACRO_DEFINITION:
            # Clang does not record the macros that a macro uses.
            untyped.update(f"{path}:{each}" for each in range(line, cursor.extent.end.line + 1))
        elif kind == Kind.MACRO_INSTANTIATION and cursor.referenced is not None:
            if re.compile(rb"\w+\s*\(").match(source(path), offset):
                add(at, [(None, place(cursor.referenced))], bool(lib.clang_Cursor_isMacroFunctionLike(cursor.referenced)))
        elif kind == Kind.CALL_EXPR:
            call(cursor, parent, at)
        elif kind in (Kind.VAR_DECL, Kind.CXX_FUNCTIONAL_CAST_EXPR, Kind.CXX_NEW_EXPR, Kind.COMPOUND_LITERAL_EXPR):
            # An aggregate is made without a constructor.
            if kind != Kind.VAR_DECL or cursor.type.get_canonical().kind == cindex.TypeKind.RECORD:
                for each in written_types(cursor):
                    add(at, [each], False)
        if (kind in FUNCTIONS or kind in CLASSES or kind == Kind.VAR_DECL) and cursor.is_definition():
            definitions[cursor.get_usr()].add(place(cursor))
    for child in cursor.get_children():
        visit(child, cursor)


def read(command):
    os.chdir(command.directory)
    flags = [each for each in list(command.arguments)[1:] if not each.startswith("-W")]
    unit = cindex.Index.create().parse(None, flags, options=cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
    for each in unit.diagnostics:
        if each.severity >= each.Error:
            print(each, file=sys.stderr)
    fresh = set()
    for cursor in unit.cursor.get_children():
        at = where(cursor.location)
        # A header is read once, in the first file that includes it. One macro can make several declarations.
        key = (at, cursor.kind, cursor.spelling)
        if at[0] is not None and key not in visited:
            visit(cursor, unit.cursor)
            fresh.add(key)
    visited.update(fresh)


for function in (lib.clang_getFileLocation, lib.clang_getSpellingLocation):
    function.argtypes = lib.clang_getInstantiationLocation.argtypes
lib.clang_Cursor_isMacroFunctionLike.argtypes = [cindex.Cursor]
sys.setrecursionlimit(20000)
for command in cindex.CompilationDatabase.fromDirectory(BUILD).getAllCompileCommands():
    # A source that the build generates is no part of the project.
    if not os.path.realpath(os.path.join(command.directory, command.filename)).startswith(BUILD):
        read(command)

calls = []
for ((path, line, column), _), site in sites.items():
    found = [each for usr, declared in site["targets"] for each in sorted(definitions.get(usr) or [declared], key=str)]
    targets = [each for each in found if each[0] is not None]
    # A library's class stays one under another name.
    if targets:
        required = site["required"] and found[0][0] is not None
        at = {"path": path, "line": line, "column": column}
        calls.append({**at, "targets": targets, "required": required})
        # An edge that stops at the prototype is not wrong, but the definition has been missed.
        prototypes = [each for each in site["prototypes"] if each[0] is not None and each not in targets]
        if prototypes:
            calls.append({**at, "targets": prototypes, "required": False})
json.dump({"calls": calls, "names": names, "untyped": untyped}, sys.stdout, default=sorted)
