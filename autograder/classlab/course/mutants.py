"""Small automatic changes to a solution, each of which the cases ought to catch."""

import ast
import copy
from collections import Counter
from collections.abc import Iterator

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
OPPOSITES = [("min", "max"), ("argmin", "argmax"), ("sum", "mean"), ("any", "all"), ("exp", "log")]
FUNCTIONS = dict(OPPOSITES) | {second: first for first, second in OPPOSITES}


def mutants(source: str) -> Iterator[tuple[str, ast.Module]]:
    """Each change to a function, as ("old -> new", the changed module)."""
    tree = ast.parse(source)
    seen: Counter[str] = Counter()
    for statement, node in _sites(tree):
        for changed in _changes(node):
            mutant = copy.deepcopy(tree, {id(node): changed})  # the memo makes the substitution
            context = statement if isinstance(node, ast.Constant | ast.Name) else node
            after = copy.deepcopy(context, {id(node): changed})
            name = f"{ast.unparse(context)} -> {ast.unparse(after)}"
            seen[name] += 1
            yield name + (f" #{seen[name]}" if seen[name] > 1 else ""), mutant


def _sites(parent: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    for field, children in ast.iter_fields(parent):
        if field in ("annotation", "returns") or isinstance(parent, ast.Raise):
            continue
        for child in children if isinstance(children, list) else [children]:
            if isinstance(child, ast.AST):
                yield parent, child
                yield from _sites(child)


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    def but(**fields: object) -> ast.AST:
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed

    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (but(op=other()) for other in OPERATORS.get(type(op), []))
            if isinstance(node, ast.BinOp) and isinstance(op, ast.Sub | ast.Div):
                yield but(left=node.right, right=node.left)
        case ast.Compare(ops=ops):
            for index, comparison in enumerate(ops):
                for other in OPERATORS.get(type(comparison), []):
                    yield but(ops=[*ops[:index], other(), *ops[index + 1 :]])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool() as value):
            yield but(value=not value)
        case ast.Constant(value=int() as value):
            yield but(value=0 if value == 1 else value + 1)  # which also exchanges axes 0 and 1
        case ast.Constant(value=float() as value):
            yield but(value=value * 1.1 if value else 1.0)
        case ast.Name(id=name, ctx=ast.Load()) if name in FUNCTIONS:
            yield but(id=FUNCTIONS[name])
        case ast.Attribute(attr=name) if name in FUNCTIONS:
            yield but(attr=FUNCTIONS[name])
        case ast.Attribute(attr="T", value=matrix):
            yield matrix
        case ast.Call(args=[first, second, *rest]) if ast.dump(first) != ast.dump(second):
            yield but(args=[second, first, *rest])
