"""A beginner's usual slips, each with the change that would mend it."""

import ast
from collections.abc import Iterator

from kiosk.lesson.checker.mends import Change, Mend, quoted, swap
from kiosk.lesson.checker.program import Program, calls_of, find, loops_in, parameters
from kiosk.words import tr

OPPOSITE = {"too high": "too low", "too low": "too high", "high": "low", "low": "high"}
# Each of these signs may end a search one number early, and is paired with the sign that would not.
ONE_MORE_TURN = {ast.Lt: "<=", ast.NotEq: "<=", ast.Gt: ">=", ast.GtE: ">", ast.LtE: "<"}
NOT_THE_MIDDLE = ("{0} + {1} / 2", "{1} + {0} / 2", "({1} - {0}) / 2", "{1} - {0} / 2", "{1} / 2")


def slips(program: Program) -> Iterator[Mend]:
    """The likeliest come first."""
    kinds = _tests, _lost_results, _directions, wrong_middles, _early_returns, _one_short, _new_ends
    for kind in kinds:
        yield from kind(program.tree)
    if search := program.function("search"):
        yield from _own_ends(search)


def _tests(tree: ast.AST) -> Iterator[Mend]:
    for node in find(tree, ast.expr):
        n = node.lineno
        match node:
            case ast.BoolOp(ast.Or(), [ast.Compare() as test, ast.Constant(str()) as word, *_]):
                message = tr(
                    "The test on line {n} is always true, because Python counts {word} by itself "
                    "as true. Write: {fix}",
                    n=n,
                    word=quoted(word),
                    fix=quoted(test),
                )
                yield Mend(n, message, [(node, ast.unparse(test))])
            case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [ast.Constant(str()) as word]):
                sign = "==" if isinstance(op, ast.Is) else "!="
                message = tr("Line {n} compares words with is. Use {sign} instead.", n=n, sign=sign)
                yield Mend(n, message, [(node, f"{ast.unparse(left)} {sign} {ast.unparse(word)}")])


def _lost_results(tree: ast.AST) -> Iterator[Mend]:
    functions = [function.name for function in find(tree, ast.FunctionDef)]
    for statement in find(tree, ast.Expr):
        n = statement.lineno
        match statement.value:
            case ast.Call(ast.Name(name)) if name in functions:
                message = tr(
                    "Line {n} calls {name}, but loses what it returns. Put return in front of it.",
                    n=n,
                    name=name,
                )
                yield Mend(n, message, [(statement, f"return {ast.unparse(statement)}")])
            case ast.Compare(ast.Name(name), [ast.Eq()], [value]):
                new = f"{name} = {ast.unparse(value)}"
                message = tr("Line {n} does not store anything. Write: {fix}", n=n, fix=new)
                yield Mend(n, message, [(statement, new)])


def _directions(tree: ast.AST) -> Iterator[Mend]:
    words = [node for node in find(tree, ast.Constant) if node.value in OPPOSITE]
    swaps: list[Change] = [(word, f'"{OPPOSITE[str(word.value)]}"') for word in words]
    if swaps:
        message = tr(
            'At line {n}, your search goes the wrong way. "too high" means go lower, '
            'and "too low" means go higher.',
            n=words[0].lineno,
        )
        yield Mend(words[0].lineno, message, swaps)


def halves(tree: ast.AST) -> Iterator[Mend]:
    for node in find(tree, ast.BinOp):
        if isinstance(node.op, ast.Div):
            message = tr("Line {n} has /, which can leave a half. // drops it.", n=node.lineno)
            whole = ast.BinOp(node.left, ast.FloorDiv(), node.right)
            yield Mend(node.lineno, message, [(node, ast.unparse(whole))])


def wrong_middles(tree: ast.AST) -> Iterator[Mend]:
    """Only these few sums are suspected, since pupils find many right ways to the middle."""
    for function in find(tree, ast.FunctionDef):
        ends = parameters(function)[:2]
        wrong = [text.format(*ends) for text in NOT_THE_MIDDLE if len(ends) == 2]
        parts = [part for node in find(function, ast.BinOp) for part in (node.left, node.right)]
        for node in find(function, ast.BinOp):
            if node not in parts and ast.unparse(node).replace("//", "/") in wrong:
                message = tr(
                    "Line {n} does not work out the middle. "
                    "Add the two ends first, in brackets, and then halve that with // 2.",
                    n=node.lineno,
                )
                yield Mend(node.lineno, message, [(node, f"({' + '.join(ends)}) // 2")])


def _early_returns(tree: ast.AST) -> Iterator[Mend]:
    for loop in loops_in(tree):
        if isinstance(last := loop.body[-1], ast.Return):
            message = tr(
                "Line {n} is inside the loop, so it returns the first time round. "
                "Move it left, until it lines up with line {loop}.",
                n=last.lineno,
                loop=loop.lineno,
            )
            moved = f"pass\n{' ' * loop.col_offset}{ast.unparse(last)}"
            yield Mend(last.lineno, message, [(last, moved)])


def _own_ends(search: ast.FunctionDef) -> Iterator[Mend]:
    """Numbers that the pupil wrote in place of the ends that `search` is given."""
    ends = parameters(search)[:2]
    constants = [a for a in find(search, ast.Assign) if isinstance(a.value, ast.Constant)]
    if own := [assignment for assignment in constants if quoted(assignment.targets[0]) in ends]:
        message = tr(
            "Line {n} changes {name} to a number of your own. "
            "Your search is given the right {name}, so take that line out.",
            n=own[-1].lineno,
            name=quoted(own[-1].targets[0]),
        )
        yield Mend(own[-1].lineno, message, [(assignment, "pass") for assignment in own])
    for call in find(search, ast.Call):
        if len(ends) == 2 and ast.unparse(call.func).endswith(("range", "randint")):
            top = ends[1] + " + 1" * ast.unparse(call.func).endswith("range")
            given = {"0": ends[0], "1": ends[0], "99": top, "100": top, "101": top}
            why = tr("Line {n} does not use the ends that your search is given.", n=call.lineno)
            for end in call.args[:2]:
                if new := given.get(ast.unparse(end)):
                    yield swap(end, new, why)


def _one_short(tree: ast.AST) -> Iterator[Mend]:
    for node in find(tree, ast.expr):
        why = tr("Line {n} stops one short, so a number is left out.", n=node.lineno)
        match node:
            case ast.Compare(ast.Name(a), [op], [ast.Name(b)]) if type(op) in ONE_MORE_TURN:
                yield swap(node, f"{a} {ONE_MORE_TURN[type(op)]} {b}", why)
            case ast.Call(ast.Name("range"), [_, ast.Name(name) as end]):
                yield swap(end, f"{name} + 1", why)


def _new_ends(tree: ast.AST) -> Iterator[Mend]:
    """A new end of the range that is the guess itself, or is on the wrong side of it."""
    guesses = {ast.unparse(guess) for call in calls_of("roller", tree) for guess in call.args}
    ends = {name for function in find(tree, ast.FunctionDef) for name in parameters(function)}
    ends |= {name.id for total in find(tree, ast.BinOp) for name in find(total, ast.Name)}
    ends |= {name.id for call in find(tree, ast.Call) for name in find(call, ast.Name)}
    values = [a.value for a in find(tree, ast.Assign) if quoted(a.targets[0]) in ends - guesses]
    values += [argument for call in calls_of("search", tree) for argument in call.args]
    for node in values:
        why = tr("Line {n} keeps a number that is ruled out.", n=node.lineno)
        for guess in sorted(guesses):
            beside = [f"{guess} + 1", f"{guess} - 1"]
            if ast.unparse(node) in (guess, *beside):
                yield from (swap(node, new, why) for new in beside if new != ast.unparse(node))
