"""Seeded random expressions mean to shapeproof, and print as, what they mean to Python."""

import random

import pytest


class Expressions:
    """Parentheses come at random, so the text's meaning rests on precedence."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def maybe_wrapped(self, text):
        return f"({text})" if self.random.random() < 0.4 else text

    def integer(self, depth):
        if depth == 0:
            return self.random.choice(["a", "b", "c", str(self.random.randint(-5, 9))])
        x, y = (self.integer(self.random.randrange(depth)) for _ in range(2))
        form = self.random.choice(["+", "-", "*", "//", "%", "negate", "min", "max", "if"])
        if form == "if":
            return f"({x} if {self.condition(depth - 1)} else {y})"
        if form in ("min", "max"):
            return f"{form}({x}, {y})"
        return self.maybe_wrapped(f"-{x}" if form == "negate" else f"{x} {form} {y}")

    def condition(self, depth):
        form = self.random.choice(["compare", "chain", "in", "not in", *(["and", "or", "not"] if depth else [])])
        if form == "not":
            return self.maybe_wrapped(f"not {self.condition(depth - 1)}")
        if form in ("and", "or"):
            return self.maybe_wrapped(f"{self.condition(depth - 1)} {form} {self.condition(depth - 1)}")
        text = self.integer(depth)
        if form in ("in", "not in"):
            return f"{text} {form} {tuple(self.random.sample(range(-2, 7), self.random.randint(1, 4)))}"
        for _ in range(2 if form == "chain" else 1):
            text += f" {self.random.choice(['==', '!=', '<', '<=', '>', '>='])} {self.integer(depth)}"
        return text

    def sizes(self):
        return {name: self.random.randint(0, 12) for name in "abc"}


def value(text, sizes):
    try:
        return eval(text, {}, sizes)
    except ZeroDivisionError:
        return None


def true_facts(expressions, sizes):
    texts = [expressions.integer(4) for _ in range(50)]
    facts = [f"{value(text, sizes)} == {text}" for text in texts if value(text, sizes) is not None]
    texts = [expressions.condition(3) for _ in range(50)]
    return facts + [text if value(text, sizes) else f"not ({text})" for text in texts if value(text, sizes) is not None]


def pinned(sizes):
    return [f"--dim={name}={size}" for name, size in sizes.items()]


@pytest.mark.parametrize("seed", range(20))
def test_what_is_true_in_python_is_proved(shapeproof, seed):
    expressions = Expressions(seed)
    sizes = expressions.sizes()
    facts = true_facts(expressions, sizes)
    claims = [f"({fact})" for fact in facts] + [f"not ({fact})" for fact in facts]
    answers = shapeproof.json("prove", "free.onnx", *claims, *pinned(sizes))["claims"]
    expected = ["proved"] * len(facts) + ["refuted"] * len(facts)
    assert [(a["claim"], a["result"]) for a in answers] == list(zip(claims, expected, strict=True))


@pytest.mark.parametrize("seed", range(20))
def test_what_is_printed_means_the_same_in_python(shapeproof, seed):
    expressions = Expressions(seed)
    sizes = expressions.sizes()
    facts = true_facts(expressions, sizes)
    answer = shapeproof.json("prove", "free.onnx", "True", *pinned(sizes), *(f"--assume={fact}" for fact in facts))
    for fact, printed in zip(facts, answer["assumptions"][: len(facts)], strict=True):
        for point in [sizes] + [expressions.sizes() for _ in range(10)]:
            assert value(printed, point) == value(fact, point), (fact, printed, point)
