"""Every program that is one small edit away from a given one."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from copy import copy
from functools import partial
from typing import Any, NamedTuple

# Any member of a group may be typed in place of another.
OPERATORS: list[list[type]] = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn],
    [ast.Add, ast.Sub],
    [ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub],
    [ast.LShift, ast.RShift],
    [ast.And, ast.Or],
]
FUNCTIONS = [["min", "max"], ["any", "all", "sum"]]


class Mutant(NamedTuple):
    edit: str
    source: str


def mutants(source: str) -> Iterator[Mutant]:
    """Yield each mutant of a program. No two have the same text, and each one compiles."""
    tree = ast.parse(source)
    seen = {ast.unparse(tree)}
    for node, variables, put in _places(tree, []):
        for edited in _edits(node, variables):
            put(edited)
            text = ast.unparse(ast.fix_missing_locations(tree))
            put(node)
            if text not in seen and _compiles(text):
                seen.add(text)
                yield Mutant(f"line {node.lineno}: {_brief(node)} → {_brief(edited)}", text)


def _places(parent: ast.AST, variables: list[str]) -> Iterator[tuple[Any, list[str], Any]]:
    """Yield each statement and expression, its function's variables, and a way to replace it."""
    if isinstance(parent, ast.Module | ast.FunctionDef):
        variables = sorted(set(_variables(parent)))
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns"):
            continue
        holder: Any = value if isinstance(value, list) else vars(parent)
        for key, node in enumerate(value) if isinstance(value, list) else [(field, value)]:
            if isinstance(node, ast.stmt | ast.expr):
                yield node, variables, partial(holder.__setitem__, key)
            if isinstance(node, ast.AST):
                yield from _places(node, variables)


def _variables(scope: ast.AST) -> Iterator[str]:
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, ast.FunctionDef):
            yield from _variables(node)


def _edits(node: Any, variables: list[str]) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from map(ast.Constant, [value - 1, value + 1])
        case ast.Name(name, ast.Load()):
            yield from map(ast.Name, _others(name, [variables, *FUNCTIONS]))
        case ast.Compare(_, [operator]):
            yield from (_with(node, ops=[other()]) for other in _others(type(operator), OPERATORS))
        case ast.BinOp(left, _, right) | ast.BoolOp(_, [left, right]):
            yield from [left, right]
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Call(ast.Name("sorted"), [items]):
            yield ast.Call(ast.Name("list"), [items], [])
            yield _with(node, keywords=[])
            backwards = ast.parse(f"list({ast.unparse(items)})[::-1]", mode="eval").body
            yield _with(node, args=[backwards])  # as an unstable sort may
        case ast.Call(ast.Name("range"), [*first, stop]):
            for sign in ast.Add(), ast.Sub():
                yield _with(node, args=[*first, ast.BinOp(stop, sign, ast.Constant(1))])
        case ast.Tuple(items, ast.Load()) | ast.List(items, ast.Load()):
            yield from (_with(node, elts=items[:k] + items[k + 1 :]) for k in range(len(items)))
        case ast.While(_, body) | ast.For(_, _, body):
            yield _with(node, body=[*body, ast.Break()])
        case ast.If(test) | ast.IfExp(test):
            for other in ast.Constant(True), ast.Constant(False), ast.UnaryOp(ast.Not(), test):
                yield _with(node, test=other)
        case ast.Continue():
            yield ast.Break()
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (_with(node, op=other()) for other in _others(type(node.op), OPERATORS))
    if isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.For | ast.Continue):
        yield ast.Pass()


def _others(member: Any, groups: list[list[Any]]) -> list[Any]:
    return [other for group in groups if member in group for other in group if other != member]


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _compiles(source: str) -> bool:
    try:
        compile(source, "mutant", "exec")
    except SyntaxError:
        return False
    return True


def _brief(node: ast.AST) -> str:
    first, *rest = ast.unparse(node).splitlines()
    return f"{first} … {rest[-1].strip()}" if rest else first
