#include "report/html/layout.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <sstream>
#include <string>
#include <thread>

#include "support/stdio_file.h"

namespace shapeproof::report::html {
namespace {

constexpr double pixels_an_inch = 72;

bool succeeds_in_time(pid_t child) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 20s;
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(child, &status, WNOHANG)) == 0) {
        if (std::chrono::steady_clock::now() > deadline) kill(child, SIGKILL);
        std::this_thread::sleep_for(2ms);
    }
    return ended == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

/// Empty on any failure. Nameless files stand in for pipes, which could fill up or break.
std::string run_dot(const std::string& source) {
    const support::StdioFile input(std::tmpfile());
    const support::StdioFile output(std::tmpfile());
    if (!input || !output || std::fputs(source.c_str(), input.get()) < 0 || std::fseek(input.get(), 0, SEEK_SET) != 0)
        return {};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input.get()), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output.get()), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    std::string program = "dot";
    std::string format = "-Tplain";
    const std::array<char*, 3> arguments{program.data(), format.data(), nullptr};
    pid_t child = 0;
    const int error = posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0 || !succeeds_in_time(child) || std::fseek(output.get(), 0, SEEK_SET) != 0) return {};
    std::string text;
    for (int c = 0; (c = std::fgetc(output.get())) != EOF;) text += static_cast<char>(c);
    return text;
}

}  // namespace

std::optional<Layout> lay_out(const std::vector<Pair>& box_sizes, const std::vector<Edge>& edges) {
    std::string source =
        "digraph { ranksep=0.3; nodesep=0.25; node [shape=box fixedsize=true label=\"\"];\n"
        "edge [arrowhead=none];\n";
    for (std::size_t i = 0; i < box_sizes.size(); ++i) {
        source += fmt::format("{} [width={:.3f} height={:.3f}];\n", i, box_sizes[i].x / pixels_an_inch,
                              box_sizes[i].y / pixels_an_inch);
    }
    for (const auto& [tail, head] : edges) source += fmt::format("{} -> {};\n", tail, head);

    Layout layout{.centres = std::vector<Pair>(box_sizes.size())};
    std::istringstream lines(run_dot(source + "}\n"));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        const auto read_pair = [&] {
            Pair inches;
            words >> inches.x >> inches.y;
            return Pair{inches.x * pixels_an_inch, inches.y * pixels_an_inch};
        };
        const auto read_point = [&] {
            const Pair from_bottom = read_pair();
            return Pair{from_bottom.x, layout.size.y - from_bottom.y};
        };
        std::string kind;
        std::size_t number = 0;
        words >> kind;
        if (kind == "stop") return layout;
        if (double scale = 0; kind == "graph" && words >> scale) layout.size = read_pair();
        if (kind == "node" && words >> number && number < box_sizes.size()) layout.centres[number] = read_point();
        if (std::size_t head = 0, count = 0; kind == "edge" && words >> number >> head >> count) {
            std::vector<Pair>& curve = layout.curves[{number, head}];
            while (words && curve.size() < count) curve.push_back(read_point());
        }
    }
    return std::nullopt;
}

}  // namespace shapeproof::report::html
