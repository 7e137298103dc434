#include <csignal>
#include <exception>

#include "cli/command.h"
#include "cli/console.h"

int main(int argc, char** argv) {
    using namespace shapeproof::cli;  // NOLINT(google-build-using-namespace)

    // A write past the limit on file size must fail like one to a full disk, so that its writer can clean up.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    try {
        Commands commands;
        for (const auto make : {make_check, make_infer, make_prove, make_explain, make_compare, make_fix, make_plan,
                                make_guard, make_ops})
            commands.push_back(make());
        leave(dispatch(commands, argc, argv));
    } catch (const std::exception& error) {
        print_error(error.what());
        leave(Exit::bad_input);
    }
}
