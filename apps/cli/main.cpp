#include <exception>
#include <variant>

#include "arguments.hpp"
#include "console.hpp"
#include "pack_command.hpp"
#include "platform.hpp"

int main(int argc, char** argv) {
    using namespace inlay::cli;
    prepare_process();
    try {
        const auto run_command = [](const auto& command) { return run(command); };
        return static_cast<int>(std::visit(run_command, parse_arguments(argc, argv)));
    } catch (const std::exception& error) {
        print_lines("error", error.what());
        return static_cast<int>(Exit::failed);
    }
}
