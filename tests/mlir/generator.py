"""Random functions of integer arithmetic, branches, loops and assertions. None has undefined behaviour."""

import random

BITS = {"index": 64, "i32": 32, "i8": 8}
PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
EXTREMES = ["minsi", "maxsi", "minui", "maxui"]
DIVISIONS = ["divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"]


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.lines = []
        self.count = 0
        # The values in scope, with their types.
        self.values = [("%a", "index"), ("%b", "index"), ("%c", "i32"), ("%d", "i8")]
        self.type = self.rng.choice(["index", "index", "i32", "i8"])

    def define(self, text):
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        return f"%v{self.count}"

    def arith(self, op, *operands, flags=""):
        return self.define(f"arith.{op} {', '.join(operands)}{flags} : {self.type}")

    def show(self, value, of_type):
        self.lines.append(f"vector.print {value} : {of_type}")
        return value

    def constant(self, value=None):
        if value is None:
            limit = 1 << (BITS[self.type] - 1)
            value = self.rng.choice([0, 0, 1, 1, -1, 2, 3, 4, 7, 8, 16, -8, 100, limit - 1, limit - 4, -limit])
        return self.define(f"arith.constant {value} : {self.type}")

    def value(self):
        """The newer ones are likelier, so that values are related."""
        fitting = [name for name, of_type in self.values if of_type == self.type]
        return fitting[-1 - min(int(self.rng.expovariate(0.5)), len(fitting) - 1)]

    def operand(self):
        return self.constant() if self.rng.random() < 0.45 else self.value()

    def comparison(self, *operands, predicate=None):
        operands = operands or (self.value(), self.operand())
        return self.show(self.arith(f"cmpi {predicate or self.rng.choice(PREDICATES)},", *operands), "i1")

    def condition(self):
        kind = self.rng.randrange(4)
        if kind == 0:
            return self.comparison(self.value(), self.constant(self.rng.choice([10, 100])), predicate="ult")
        if kind == 1:
            rest = self.arith("remsi", self.value(), self.constant(self.rng.choice([2, 4])))
            return self.comparison(rest, self.constant(0), predicate="eq")
        if kind == 2:
            first, second = self.comparison(), self.comparison()
            return self.define(f"arith.{self.rng.choice(['andi', 'ori', 'xori'])} {first}, {second} : i1")
        return self.comparison()

    def ring(self):
        op = self.rng.choice(["addi", "addi", "subi", "muli"])
        is_linear = op == "muli" and self.rng.random() < 0.85
        return self.arith(op, self.value(), self.constant() if is_linear else self.operand())

    def division(self):
        if self.rng.random() < 0.85:
            divisor = self.constant(self.rng.choice([2, 3, 4, 8, -4]))
        else:
            divisor = self.show(self.arith("maxsi", self.value(), self.constant(1)), self.type)
        return self.arith(self.rng.choice(DIVISIONS), self.value(), divisor)

    def bits(self):
        if self.rng.random() < 0.5:
            return self.arith(self.rng.choice(["andi", "ori", "xori"]), self.value(), self.operand())
        count = self.constant(self.rng.choice([0, 1, 3, BITS[self.type] - 1]))
        if self.rng.random() < 0.2:
            count = self.arith("andi", self.value(), self.constant(3))
        return self.arith(self.rng.choice(["shli", "shrsi", "shrui"]), self.value(), count)

    def extreme(self):
        return self.show(self.arith(self.rng.choice(EXTREMES), self.value(), self.operand()), self.type)

    def choice(self):
        return self.arith("select", self.comparison(), self.value(), self.operand())

    def cast(self):
        name, source = self.rng.choice([value for value in self.values if value[1] != self.type])
        if "index" in (source, self.type):
            op = self.rng.choice(["index_cast", "index_castui"])
        else:
            op = "trunci" if BITS[source] > BITS[self.type] else self.rng.choice(["extsi", "extui"])
        return self.define(f"arith.{op} {name} : {source} to {self.type}")

    def unchosen_poison(self):
        value, step = self.value(), self.rng.choice([1, 5])
        flag, predicate, greatest = self.rng.choice(
            [("nsw", "sle", (1 << (BITS[self.type] - 1)) - 1), ("nuw", "ule", -1)]
        )
        total = self.arith("addi", value, self.constant(step), flags=f" overflow<{flag}>")
        has_room = self.comparison(value, self.constant(greatest - step), predicate=predicate)
        return self.arith("select", has_room, total, self.operand())

    def affine(self):
        if self.type != "index":
            return self.ring()
        rng = self.rng
        terms = ["s0", "s1", "s0 + 4", "s1 - s0", "s0 * 2", "8", "s0 floordiv 4", "s0 mod 8", "(s1 ceildiv 4) * 4"]
        op, count = rng.choice([("apply", 1), ("min", 2), ("max", 2)])
        results = ", ".join(rng.sample(terms, count))
        text = f"affine.{op} affine_map<()[s0, s1] -> ({results})>()[{self.value()}, {self.value()}]"
        # The cast keeps MLIR from composing maps, which it does as if nothing wrapped around.
        wide = self.define(f"arith.index_cast {self.show(self.define(text), 'index')} : index to i64")
        return self.define(f"arith.index_cast {wide} : i64 to index")

    def block(self, length, depth, opening=None, counter=None):
        count = len(self.values)
        if opening:
            self.lines.append(opening)
        if counter:
            self.values.append((self.show(counter, self.type), self.type))
        for _ in range(length):
            self.statement(depth)
        del self.values[count:]

    def statement(self, depth):
        rng = self.rng
        kind = rng.choices(["value", "question", "assert", "if", "for"], [8, 5, 1, 2 * (depth < 2), depth < 2])[0]
        if kind == "value":
            makers = [self.ring] * 3 + [self.division, self.bits, self.extreme] * 2
            maker = rng.choice([*makers, self.choice, self.cast, self.unchosen_poison, self.affine])
            self.values.append((maker(), self.type))
        elif kind == "question":
            self.comparison()
        elif kind == "assert":
            self.lines.append(f'cf.assert {self.condition()}, "{self.count}"')
        elif kind == "if":
            self.block(3, depth + 1, f"scf.if {self.condition()} {{")
            self.block(2, depth + 1, "} else {")
            self.lines.append("}")
        else:
            first, end, step = self.operand(), self.value(), self.constant(rng.choice([1, 1, 4, 50]))
            counter, sign = f"%i{self.count}", rng.choice(["", "", "unsigned "])
            opening = f"scf.for {sign}{counter} = {first} to {end} step {step} : {self.type} {{"
            self.block(4, depth + 1, opening, counter)
            self.lines.append("}")


def function(seed):
    writer = Writer(seed)
    dim = writer.define(f"tensor.dim %t, {writer.define('arith.constant 0 : index')} : tensor<?xf32>")
    writer.values.insert(1, (dim, "index"))
    writer.block(8, 0)
    parameters = "%a: index, %b: index, %c: i32, %d: i8, %t: tensor<?xf32>"
    return "\n  ".join([f"func.func @seed_{seed}({parameters}) {{", *writer.lines, "return\n}\n"])
