"""A pytest plugin that records the functions that each test enters, with its fixtures, as LCOV.

usage: PYTHONPATH=bench/impact TRACE=out.lcov pytest -p trace_tests
"""

import inspect
import opcode
import os
import sys
import threading

import pytest

NOT_STARTED = opcode.opmap["RETURN_GENERATOR"]

entered = set()
by_fixture = {}


def on_event(frame, event, _arg):
    # Closing a generator that never started is a call too, but runs none of its code.
    if event == "call" and frame.f_code.co_code[frame.f_lasti] != NOT_STARTED:
        entered.add((frame.f_code.co_filename, frame.f_code.co_firstlineno, frame.f_code.co_flags))


def pytest_sessionstart():
    open(os.environ["TRACE"], "w").close()
    # Threads that outlive a test, such as a test client's, must be traced from their start.
    threading.setprofile(on_event)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef):
    """A fixture that tests share runs once here, but for each of them when it is chosen alone."""
    earlier = set(entered)
    entered.clear()
    try:
        return (yield)
    finally:
        by_fixture[fixturedef] = set(entered)
        entered.update(earlier)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    entered.clear()
    sys.setprofile(on_event)
    try:
        return (yield)
    finally:
        sys.setprofile(None)
        for *_, fixturedef in item._fixtureinfo.name2fixturedefs.values():
            entered.update(by_fixture.get(fixturedef, ()))
        root = os.getcwd() + os.sep
        lines = {}
        for path, line, flags in list(entered):
            # The bodies of modules and classes are no functions.
            if path.startswith(root) and flags & inspect.CO_OPTIMIZED:
                lines.setdefault(path, set()).add(line)
        with open(os.environ["TRACE"], "a") as out:
            for path, some in lines.items():
                out.write(f"TN:{item.nodeid.split('[')[0]}\nSF:{path}\n")
                out.writelines(f"DA:{line},1\n" for line in sorted(some))
                out.write("end_of_record\n")
