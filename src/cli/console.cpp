#include "cli/console.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "support/text.h"

namespace shapeproof::cli {
namespace {

/// Returns 0, or the error number.
int write_all(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor, text.data(), text.size());
        if (written >= 0) {
            text.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EAGAIN) {
            pollfd writable{.fd = descriptor, .events = POLLOUT};
            ::poll(&writable, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing here sets a variable
    return value ? value : "";
}

bool is_terminal(int descriptor) { return ::isatty(descriptor) == 1 && environment("TERM") != "dumb"; }

}  // namespace

void print(std::string_view text) {
    const int error = write_all(STDOUT_FILENO, text);
    if (error == 0) return;
    // A reader that has seen enough, such as head, deserves no message.
    if (error != EPIPE) print_error("can't write the output: " + std::generic_category().message(error));
    leave(Exit::bad_input);
}

void print_error(std::string_view message) {
    write_all(STDERR_FILENO, "shapeproof: " + support::on_one_line(message) + '\n');
}

void print_progress(std::string_view text) {
    // With wrapping off, a long line can't spill onto one that the next call wouldn't erase.
    write_all(STDERR_FILENO, "\r\033[K" + (text.empty() ? "" : "\033[?7l" + support::on_one_line(text) + "\033[?7h\r"));
}

bool wants_colour() { return is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty(); }
bool wants_progress() { return is_terminal(STDERR_FILENO); }

void leave(Exit status) { std::_Exit(static_cast<int>(status)); }

}  // namespace shapeproof::cli
