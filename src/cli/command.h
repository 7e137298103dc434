#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace shapeproof::cli {

enum class Exit : std::uint8_t { success = 0, refuted = 1, bad_input = 2, unknown = 3, audit_failed = 4 };

/// The status of two answers together: a failed audit, then bad input, then a counterexample, then unknown, then
/// success.
inline Exit worse(Exit a, Exit b) {
    for (const Exit status : {Exit::audit_failed, Exit::bad_input, Exit::refuted, Exit::unknown}) {
        if (a == status || b == status) return status;
    }
    return Exit::success;
}

/// An option if its name starts with a dash, else a positional argument, which is required unless its target is
/// `std::optional` or it `may_be_empty`.
struct Argument {
    std::string name;
    /// Stands for an option's value in the help.
    std::string placeholder;
    std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*> target;
    std::string help;
    bool may_be_empty = false;
};

struct Usage {
    std::string name;
    std::string summary;
    std::vector<Argument> arguments;
    /// Each without the program's name.
    std::vector<std::string> examples;
};

/// A subcommand. To add one, write its file, declare its maker below, and list it in main.cpp.
class Command {
public:
    Command() = default;
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;
    virtual ~Command() = default;

    /// Its arguments point into the command, and are filled in before `run`.
    virtual Usage usage() = 0;
    /// Throws `Error` on bad usage.
    virtual Exit run() = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

std::unique_ptr<Command> make_check();
std::unique_ptr<Command> make_infer();
std::unique_ptr<Command> make_prove();
std::unique_ptr<Command> make_explain();
std::unique_ptr<Command> make_compare();
std::unique_ptr<Command> make_fix();
std::unique_ptr<Command> make_plan();
std::unique_ptr<Command> make_guard();
std::unique_ptr<Command> make_ops();

/// Parses the command line, and runs the command that it names or prints the help that it asks for.
Exit dispatch(const Commands& commands, int argc, const char* const* argv);

}  // namespace shapeproof::cli
