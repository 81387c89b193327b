"""Loads a submission without its own test code, and then calls its function or a driver."""

import __future__

import ast
import builtins
import importlib
import json
import os
import sys
import types
from collections.abc import Callable
from typing import Any

FOLDER = os.path.dirname(os.path.abspath(__file__))
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# LeetCode has imported all that is in these.
PRELUDE = ("typing", "collections", "functools", "itertools", "heapq", "bisect", "math", "operator", "string", "re")


def show(error: BaseException) -> None:
    """Prints a traceback that starts in the submission or the driver."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == show.__code__.co_filename:
        trace = trace.tb_next
    sys.__excepthook__(type(error), error.with_traceback(trace), trace)


def parse(file: str) -> ast.Module:
    with open(os.path.join(FOLDER, file), "rb") as source:
        return ast.parse(source.read(), os.path.join(FOLDER, file))


def new_module(name: str, file: str) -> types.ModuleType:
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = os.path.join(FOLDER, file)
    return module


def names(node: ast.AST, use: type[ast.expr_context] = ast.expr_context) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, use)}


def without_tests(statements: list[ast.stmt], called: set[str]) -> list[ast.stmt]:
    """A test reads input, or calls `main` or what the problem calls, and sets nothing that a function reads."""
    defined = {it.name for it in statements if isinstance(it, (ast.FunctionDef, ast.ClassDef))}
    shared: set[str] = set()
    for function in (it for top in statements for it in ast.walk(top) if isinstance(it, ast.FunctionDef)):
        shared |= names(function, ast.Load) - names(function, ast.Store) - {it.arg for it in function.args.args}
    shared -= defined | vars(builtins).keys()

    def is_a_test(statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda):
            return False
        parts = list(ast.walk(statement))
        calls = {it.func.id for it in parts if isinstance(it, ast.Call) and isinstance(it.func, ast.Name)}
        changed = names(statement, ast.Store).union(
            *(names(it.value) for it in parts if isinstance(it, (ast.Attribute, ast.Subscript)))
        )
        is_needed = changed & shared and "print" not in calls
        return "input" in calls or bool(calls & (called & defined | {"main"}) and not is_needed)

    return [it for it in statements if isinstance(it, DEFINITIONS) or not is_a_test(it)]


def load(file: str, module: types.ModuleType, called: set[str]) -> None:
    """Runs each statement with no input and no output. One that fails is taken for a test too."""
    streams, descriptors = (sys.stdin, sys.stdout), [os.dup(0), os.dup(1)]
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    flags = 0
    try:
        for statement in without_tests(parse(file).body, called):
            code = compile(ast.Module([statement], []), os.path.join(FOLDER, file), "exec", flags)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            try:
                exec(code, vars(module))
            except (Exception, SystemExit) as error:
                if isinstance(statement, DEFINITIONS):
                    raise
                print(f"line {statement.lineno} was skipped: {error!r}", file=sys.stderr)
    finally:
        sys.stdin, sys.stdout = streams
        sys.stdout.flush()
        for number, saved in enumerate(descriptors):
            os.dup2(saved, number)
        if sys.stdin.closed:  # `exit()` closes it.
            sys.stdin = open(0, encoding="utf-8")


def add_prelude(file: str, module: types.ModuleType) -> None:
    used = names(parse(file))
    for name in PRELUDE:
        library = importlib.import_module(name)
        known = {**vars(library), name: library}
        vars(module).update({word: known[word] for word in (used & known.keys()) - vars(builtins).keys()})
    vars(module).setdefault("sys", sys)


def as_real(value: Any) -> Any:
    if isinstance(value, list):
        return [as_real(item) for item in value]
    return value if value is None else float(value)


def as_json(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else list(value)


def call(file: str, name: str, is_method: bool, reals: list[int]) -> None:
    """`reals` are the places of the arguments in which every number is a real."""
    arguments = [json.loads(line) for line in sys.stdin.buffer if line.strip()]
    for place in reals:
        arguments[place] = as_real(arguments[place])
    module = new_module("solution", file)
    if is_method:
        add_prelude(file, module)
    load(file, module, {name, "Solution"})
    result = getattr(module.Solution() if is_method else module, name)(*arguments)
    text = json.dumps(result, ensure_ascii=False, separators=(",", ":"), default=as_json)
    with open("grader-result.json", "w", encoding="utf-8") as output:
        output.write(text + "\n")


def drive(file: str, driver: str) -> None:
    words = {getattr(part, key, None) for part in ast.walk(parse(driver)) for key in ("id", "attr", "name")}
    load(file, new_module(os.path.splitext(file)[0], file), {word for word in words if isinstance(word, str)})
    sys.argv[0] = os.path.join(FOLDER, driver)
    exec(compile(parse(driver), sys.argv[0], "exec"), vars(new_module("__main__", driver)))


def run(task: Callable[..., None], *arguments: Any) -> None:
    try:
        task(*arguments)
    except Exception as error:
        show(error)
        sys.exit(1)
