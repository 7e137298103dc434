// The only file that includes CLI11, which is slow to compile.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/command.h"
#include "cli/console.h"
#include "shapeproof/error.h"

namespace shapeproof::cli {
namespace {

constexpr const char* exit_statuses = R"(
Exit status:
  0  valid for every size in range, all proved, or done
  1  a counterexample or a conflict
  2  bad usage or unreadable input
  3  unknown
  4  --audit found a wrong step)";

void declare(CLI::App& app, const Argument& argument) {
    if (const auto* flag = std::get_if<bool*>(&argument.target)) {
        app.add_flag_callback(argument.name, [target = *flag] { *target = true; }, argument.help);
        return;
    }
    const auto store = [target = argument.target](const CLI::results_t& values) {
        if (const auto* one = std::get_if<std::string*>(&target)) **one = values.front();
        if (const auto* maybe = std::get_if<std::optional<std::string>*>(&target)) **maybe = values.front();
        if (const auto* many = std::get_if<std::vector<std::string>*>(&target)) **many = values;
        return true;
    };
    CLI::Option* option = app.add_option(argument.name, CLI::callback_t(store), argument.help);
    option->type_name(argument.placeholder);
    const bool positional = !argument.name.starts_with('-');
    if (std::holds_alternative<std::vector<std::string>*>(argument.target)) {
        option->take_all();
        if (positional) option->expected(1, -1)->allow_extra_args();
    }
    option->required(positional && !argument.may_be_empty &&
                     !std::holds_alternative<std::optional<std::string>*>(argument.target));
}

std::string footer(const std::vector<std::string>& examples) {
    std::string text = "Examples:\n";
    for (const std::string& example : examples) text += "  shapeproof " + example + '\n';
    return text + exit_statuses;
}

}  // namespace

Exit dispatch(const Commands& commands, int argc, const char* const* argv) {
    CLI::App app("Finds for exactly which input sizes a model runs, and proves its shapes.", "shapeproof");
    app.set_version_flag("--version", "shapeproof " SHAPEPROOF_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(34);

    std::vector<const CLI::App*> parsers;
    std::vector<std::string> examples;
    std::string names;
    for (const auto& command : commands) {
        const Usage usage = command->usage();
        CLI::App* parser = app.add_subcommand(usage.name, usage.summary)->footer(footer(usage.examples));
        for (const Argument& argument : usage.arguments) declare(*parser, argument);
        parsers.push_back(parser);
        examples.push_back(usage.examples.front());
        names += (names.empty() ? "" : ", ") + usage.name;
    }
    app.footer(footer(examples));

    const std::string no_command = "the first argument must be a command (" + names + "); see shapeproof --help";
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForVersion& version) {
        print(std::string(version.what()) + '\n');
        return Exit::success;
    } catch (const CLI::CallForHelp&) {
        print(app.help());
        return Exit::success;
    } catch (const CLI::ParseError& error) {
        if (app.get_subcommands().empty()) throw Error(no_command);
        throw Error(error.what() + ("; see shapeproof " + app.get_subcommands().front()->get_name() + " --help"));
    }
    for (std::size_t i = 0; i < commands.size(); ++i) {
        if (parsers[i]->parsed()) return commands[i]->run();
    }
    throw Error(no_command);
}

}  // namespace shapeproof::cli
