"""What can be told from the way that a program is laid out, without running it."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from kiosk.lesson.checker.program import Program, calls_of, find, names_in
from kiosk.lesson.checker.result import Advice
from kiosk.lesson.programs import GAP
from kiosk.words import Message, tr, trn

LEAVES_ITS_BLOCK = ast.Return | ast.Break | ast.Continue
DIVISION = ast.Div | ast.FloorDiv


def gaps(program: Program) -> Iterator[Advice]:
    """The worksheet's gaps that still have the starter's ___ in them, or were left empty."""
    for name in find(program.tree, ast.Name):
        if GAP in name.id:
            n = name.lineno
            yield Advice([tr("Line {n} still has a gap. Write your own Python there.", n=n)], n)
    for function in filter(None, map(program.function, ("mean", "search"))):
        returns = find(function, ast.Return)
        if returns and not any(leaving.value for leaving in returns):
            n = returns[0].lineno
            empty = tr("Line {n} has nothing after return. Write what it hands back.", n=n)
            yield Advice([empty], n)


def hidden_search(program: Program) -> Advice | None:
    """A search inside another function, which that function never goes on to use."""
    for outer in find(program.tree, ast.FunctionDef):
        last_use = max((n.lineno for n in find(outer, ast.Name) if n.id == "search"), default=0)
        for inner in find(outer, ast.FunctionDef)[1:]:
            if inner.name == "search" and last_use <= (inner.end_lineno or 0):
                inside = tr(
                    "The search on line {n} is inside the function on line {outer}, so it was not "
                    "checked. Move all of it left, until def has no spaces in front.",
                    n=inner.lineno,
                    outer=outer.lineno,
                )
                return Advice([inside], inner.lineno)
    return None


def defined_twice(program: Program) -> Iterator[Message]:
    """The worksheet has pupils put Sam's search below their own."""
    functions = [f for f in ast.parse(program.source).body if isinstance(f, ast.FunctionDef)]
    for name in "search", "mean":
        lines = [function.lineno for function in functions if function.name == name]
        if len(lines) > 1:
            yield tr(
                "You have more than one {name}. Only the last, on line {n}, was checked.",
                name=name,
                n=lines[-1],
            )


def never_run(program: Program) -> Iterator[Advice]:
    """Lines below a return. They can be the cause only if they would have set a variable."""
    for node in find(program.tree, ast.stmt):
        for block in getattr(node, "body", []), getattr(node, "orelse", []):
            for at, (last, first) in enumerate(pairwise(block), 1):
                stores = any(names_in(statement, ast.Store) for statement in block[at:])
                if isinstance(last, LEAVES_ITS_BLOCK) and stores:
                    never = tr(
                        "Line {n} can never run, because it comes straight after the {word} on "
                        "line {last}. Check the spaces in front of both lines.",
                        n=first.lineno,
                        word=type(last).__name__.lower(),
                        last=last.lineno,
                    )
                    yield Advice([never], first.lineno)


def never_changed(program: Program, loop: ast.While) -> Iterator[Advice]:
    """Variables that an endless loop guesses or halves, and never changes."""
    tree = program.tree
    if any(isinstance(node, ast.Global | ast.Nonlocal) for node in ast.walk(tree)):
        return  # A function that the loop calls could change them.
    sums = [node.left for node in find(loop, ast.BinOp) if isinstance(node.op, DIVISION)]
    parts = [*calls_of("roller", loop), *calls_of("mean", loop), *sums]
    needed = [name for part in parts for name in names_in(part, ast.Load)]
    # Functions, modules and lists are used without being stored again.
    others = [call.func for call in find(tree, ast.Call)]
    others += [n.value for n in ast.walk(tree) if isinstance(n, ast.Attribute | ast.Subscript)]
    changed = {*names_in(loop, ast.Store), *map(ast.unparse, others)}
    if fixed := [name for name in dict.fromkeys(needed) if name not in changed]:
        *first, last = fixed
        never = trn(
            "Inside the loop on line {loop}, {names} never changes.",
            "Inside the loop on line {loop}, {names} never change.",
            len(fixed),
            loop=loop.lineno,
            names=tr("{first} and {last}", first=", ".join(first), last=last) if first else last,
        )
        yield Advice([never], loop.lineno)
