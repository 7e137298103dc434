#include "support/child_process.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <thread>

#include "support/stdio_file.h"

namespace shapeproof::support {
namespace {

/// The last mebibyte, which is where a program says why it ends.
std::string end_of(std::FILE* file) {
    constexpr long longest = 1L << 20;
    if (std::fseek(file, -longest, SEEK_END) != 0 && std::fseek(file, 0, SEEK_SET) != 0) return {};
    std::string text(longest, '\0');
    text.resize(std::fread(text.data(), 1, text.size(), file));
    return text;
}

ChildResult wait_for_child(pid_t child, double seconds) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    int status = 0;
    while (::waitpid(child, &status, WNOHANG) == 0) {
        if (std::chrono::duration<double>(Clock::now() - start).count() >= seconds) {
            ::kill(child, SIGKILL);
            ::waitpid(child, &status, 0);
            return {ChildResult::End::timed_out};
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    if (WIFSIGNALED(status)) return {ChildResult::End::signalled, WTERMSIG(status)};
    return {ChildResult::End::exited, WEXITSTATUS(status)};
}

}  // namespace

ChildResult run_child(std::vector<std::string> arguments, const std::string& input, double seconds) {
    // Unlike pipes, files let the child write any amount while nobody reads.
    const std::array streams{StdioFile(std::tmpfile()), StdioFile(std::tmpfile()), StdioFile(std::tmpfile())};
    const auto& [in, out, errors] = streams;
    if (!in || !out || !errors || std::fwrite(input.data(), 1, input.size(), in.get()) != input.size() ||
        std::fseek(in.get(), 0, SEEK_SET) != 0) {
        return {ChildResult::End::not_started, errno};
    }

    std::vector<char*> argv;
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int number = 0; const StdioFile& stream : streams)
        posix_spawn_file_actions_adddup2(&actions, ::fileno(stream.get()), number++);
    pid_t child = 0;
    const int error = ::posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return {ChildResult::End::not_started, error};

    ChildResult result = wait_for_child(child, seconds);
    result.output = end_of(out.get());
    result.errors = end_of(errors.get());
    return result;
}

}  // namespace shapeproof::support
