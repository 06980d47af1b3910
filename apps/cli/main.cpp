#include <exception>

#include "arguments.hpp"
#include "console.hpp"
#include "platform.hpp"

int main(int argc, char** argv) {
    using namespace inlay::cli;
    prepare_process();
    try {
        const Exit status = run_arguments(arguments_in(argc, argv));
        resume_interrupt();
        return static_cast<int>(status);
    } catch (const std::exception& error) {
        print_lines("error", error.what());
        return static_cast<int>(Exit::failed);
    }
}
