// Linked with a lowered module. It calls one function, and writes down what that prints and which assertion fails.
#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>

enum { most_lines = 400 };  // a loop whose counter wraps around may never end

static jmp_buf stop;
static char trace[most_lines * 32 + 1024];
static int length, lines;

// What vector.print and cf.assert are lowered to.
void printI64(int64_t value) { length += sprintf(trace + length, "%" PRId64, value); }
void printU64(int64_t value) { printI64(value); }
void printNewline(void) {
    length += sprintf(trace + length, "\n");
    if (++lines < most_lines) return;
    sprintf(trace + length, "cut short");
    longjmp(stop, 1);
}
void __wrap_puts(const char* message) { sprintf(trace + length, "failed: %.900s", message); }
void __wrap_abort(void) { longjmp(stop, 1); }
// No test reads an element.
void memrefCopy(void) {}

// Every parameter is an integer or a pointer, and a function ignores the words that it doesn't take.
const char* run(void (*function)(int64_t, ...), const int64_t w[20]) {
    trace[0] = length = lines = 0;
    if (setjmp(stop) == 0)
        function(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12], w[13], w[14], w[15],
                 w[16], w[17], w[18], w[19]);
    return trace;
}
