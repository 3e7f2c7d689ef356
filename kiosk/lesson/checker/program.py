"""A pupil's program, compiled so that it counts its own steps.

Every loop and function begins with a call that raises when there have been too many steps. That
call lies outside any `try` in the loop, so it ends even a loop that catches every exception.
"""

import ast
from functools import cached_property
from typing import TypeVar

FILE = "<pupil>"
STEP = "<step>"  # No pupil can write this name.

Node = TypeVar("Node", bound=ast.AST)


class Program:
    def __init__(self, source: str) -> None:
        self.source = source
        hooked = ast.parse(source, FILE)
        for node in list(ast.walk(hooked)):
            if isinstance(node, ast.While | ast.For | ast.FunctionDef):
                node.body.insert(0, ast.copy_location(ast.Expr(_step(node)), node))
            elif isinstance(node, ast.comprehension):
                node.ifs.insert(0, _step(node.iter))
        self.code = compile(hooked, FILE, "exec")

    @cached_property
    def tree(self) -> ast.Module:
        """The program as the pupil wrote it, less each function that a later one replaces."""
        tree = ast.parse(self.source, FILE)
        last = {f.name: f for f in tree.body if isinstance(f, ast.FunctionDef)}
        tree.body = [
            s for s in tree.body if not isinstance(s, ast.FunctionDef) or s is last[s.name]
        ]
        return tree

    def function(self, name: str) -> ast.FunctionDef | None:
        functions = (f for f in self.tree.body if isinstance(f, ast.FunctionDef))
        return next((f for f in functions if f.name == name), None)

    def loop_around(self, lines: list[int]) -> ast.While | None:
        """The outermost `while` that holds one of these lines."""
        loops = find(self.tree, ast.While)
        around = (w for n in lines for w in loops if w.lineno <= n <= (w.end_lineno or n))
        return next(around, None)


def find(tree: ast.AST, kind: type[Node]) -> list[Node]:
    """The nodes of one kind, from the top of the program down."""
    found = [node for node in ast.walk(tree) if isinstance(node, kind)]
    return sorted(found, key=lambda node: getattr(node, "lineno", 0))


def loops_in(tree: ast.AST) -> list[ast.While | ast.For]:
    return [node for node in find(tree, ast.stmt) if isinstance(node, ast.While | ast.For)]


def calls_of(name: str, tree: ast.AST) -> list[ast.Call]:
    return [call for call in find(tree, ast.Call) if getattr(call.func, "id", "") == name]


def names_in(tree: ast.AST, use: type[ast.Load | ast.Store]) -> list[str]:
    return [name.id for name in find(tree, ast.Name) if isinstance(name.ctx, use)]


def parameters(function: ast.FunctionDef) -> list[str]:
    return [argument.arg for argument in function.args.args]


def _step(place: ast.AST) -> ast.expr:
    name = ast.copy_location(ast.Name(STEP, ast.Load()), place)
    return ast.copy_location(ast.Call(name, [], []), place)
