"""Runs the guards that `shapeproof guard` writes. An answer is the output shapes, or else the message as a string."""

import runpy
import subprocess

STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror"]
SANITIZED = ["-fsanitize=undefined", "-fno-sanitize-recover=all"]

# Reads a guard's number, and each input's rank and dims. Prints a line of output shapes, or `!` and the message.
DRIVER = r"""
#define ANSWER(prefix) { \
    prefix##_input inputs[prefix##_input_count + 1]; \
    prefix##_output outputs[prefix##_output_count + 1]; \
    for (int i = 0; i < prefix##_input_count; ++i) { \
        inputs[i].rank = (size_t)number(); \
        inputs[i].dims = next; \
        for (size_t axis = 0; axis < inputs[i].rank; ++axis) *next++ = number(); \
    } \
    const bool runs = prefix##_output_shapes(inputs, outputs, message, sizeof message); \
    if (runs != prefix##_check(inputs, NULL, 0) && strstr(message, "64 bits") == NULL) return 1; \
    if (!runs) printf("!%s", message); \
    for (int i = 0; runs && i < prefix##_output_count; ++i) { \
        printf("%s", outputs[i].rank < 0 ? "None" : "("); \
        for (int axis = 0; axis < outputs[i].rank; ++axis) printf("%lld,", (long long)outputs[i].dims[axis]); \
        printf("%s,", outputs[i].rank < 0 ? "" : ")"); \
    } \
}
static int64_t number(void) {
    long long value = 0;
    return scanf("%lld", &value) == 1 ? value : -1;
}
int main(void) {
    for (int64_t guard = number(); guard >= 0; guard = number()) {
        int64_t dims[4096], *next = dims;
        char message[2000] = "";
        CASES
        printf("\n");
    }
    return 0;
}
"""


def python_answers(path, requests):
    guard = runpy.run_path(str(path))

    def answer(shapes):
        try:
            assert guard["check"](shapes) is None
        except ValueError as error:
            return str(error)
        return list(guard["output_shapes"](shapes).values())

    return [answer(shapes) for shapes in requests]


def c_answers(requests_by_header, compiler=("cc", "-std=c99")):
    """One program for all the headers. Each request must list its inputs in the model's order."""
    headers = list(requests_by_header)
    source = headers[0].with_name("driver.c")
    cases = " ".join(f"if (guard == {i}) ANSWER({header.stem})" for i, header in enumerate(headers))
    includes = "".join(f'#include "{header}"\n' for header in headers)
    source.write_text(includes + "#include <string.h>\n" + DRIVER.replace("CASES", cases))
    subprocess.run([*compiler, *STRICT, *SANITIZED, source, "-o", source.with_suffix("")], check=True)
    numbers = [
        number
        for i, header in enumerate(headers)
        for shapes in requests_by_header[header]
        for number in (i, *(size for shape in shapes.values() for size in (len(shape), *shape)))
    ]
    done = subprocess.run(
        source.with_suffix(""), input=" ".join(map(str, numbers)), stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    lines = iter(done.stdout.split("\n"))

    def answer(line):
        if line.startswith("!"):
            return line[1:]
        return [shape and tuple(None if dim < 0 else dim for dim in shape) for shape in eval(f"[{line}]")]

    return {header: [answer(next(lines)) for _ in requests] for header, requests in requests_by_header.items()}
