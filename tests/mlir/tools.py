"""Runs mlir-opt on a module, and compiles and runs a module's functions."""

import ctypes
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

LLVM = Path(os.environ["SHAPEPROOF_LLVM"])
PLUGIN = os.environ["SHAPEPROOF_MLIR_PLUGIN"]
PEERS = "canonicalize,int-range-optimizations,canonicalize"
LOWERING = (
    "convert-tensor-to-linalg,one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,"
    "expand-strided-metadata,scf-forall-to-for,lower-affine,arith-expand,convert-scf-to-cf,convert-vector-to-llvm,"
    "convert-to-llvm,reconcile-unrealized-casts"
)
QUESTION = re.compile(r"\b(arith\.cmpi|arith\.m(in|ax)[su]i|affine\.m(in|ax)|cf\.assert) ")


def tool(name, *arguments, text):
    return subprocess.run([LLVM / "bin" / name, *arguments], input=text, capture_output=True, text=True, timeout=600)


def output_of(name, *arguments, text):
    run = tool(name, *arguments, text=text)
    assert run.returncode == 0, run.stderr
    return run.stdout


def mlir_opt(text, passes, *flags):
    pipeline = f"--pass-pipeline=builtin.module({passes})"
    return tool("mlir-opt", f"--load-pass-plugin={PLUGIN}", pipeline, *flags, text=text)


def questions_in(text):
    """The numbers of the lines that have a comparison, a minimum, a maximum or an assertion."""
    return {number for number, line in enumerate(text.splitlines(), 1) if QUESTION.search(line.split("//")[0])}


@dataclass
class Result:
    text: str
    folded: set[int]
    # By line, each with its severity.
    reports: dict[int, str]


def transform(text, passes="shapeproof-fold"):
    run = mlir_opt(text, passes, "--mlir-print-debuginfo", "--mlir-print-local-scope", "--mlir-disable-threading")
    assert run.returncode == 0, run.stderr
    left = [line for line in run.stdout.splitlines() if QUESTION.search(line)]
    kept = {int(number) for line in left for number in re.findall(r'"<stdin>":(\d+):', line)}
    reports = {int(number): report for number, report in re.findall(r"(?m)^<stdin>:(\d+):\d+: (.*)", run.stderr)}
    return Result(run.stdout, questions_in(text) - kept, reports)


class Program:
    def __init__(self, text, path):
        lowered = output_of("mlir-opt", f"--pass-pipeline=builtin.module({LOWERING})", text=text)
        llvm_ir = output_of("mlir-translate", "--mlir-to-llvmir", text=lowered)
        output_of("llc", "-O0", "-relocation-model=pic", "-filetype=obj", "-o", f"{path}.o", text=llvm_ir)
        sources = [f"{path}.o", Path(__file__).with_name("harness.c")]
        flags = ["-shared", "-fPIC", "-Wl,-Bsymbolic,--wrap=puts,--wrap=abort"]
        subprocess.run(["cc", *flags, *sources, "-o", f"{path}.so"], check=True)
        self.library = ctypes.CDLL(f"{path}.so")
        self.library.run.restype = ctypes.c_char_p
        self.element = ctypes.c_float()

    def run(self, name, arguments):
        """An argument is a number, or the dims of a tensor or a memref. Its elements all lie in one place."""
        words = []
        for argument in arguments:
            if isinstance(argument, int):
                words.append(argument)
            else:
                address = ctypes.addressof(self.element)
                words += [address, address, 0, *argument, *[0] * len(argument)]
        assert len(words) <= 20
        return self.library.run(self.library[name], (ctypes.c_int64 * 20)(*words)).decode()
