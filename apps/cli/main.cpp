#include <exception>
#include <stdexcept>
#include <utility>

#include "arguments.hpp"
#include "console.hpp"
#include "platform.hpp"

int main(int argc, char** argv) {
    using namespace inlay::cli;
    prepare_process();
    try {
        std::vector<std::string> arguments = arguments_in(argc, argv);
        if (argc > 0 && is_named_texturepacker(argv[0]))
            arguments.insert(arguments.begin(), "texturepacker");
        const Exit status = run_arguments(std::move(arguments));
        resume_interrupt();
        return static_cast<int>(status);
    } catch (const std::length_error&) {
        out_of_memory();
    } catch (const std::exception& error) {
        print_lines("error", error.what());
        return static_cast<int>(Exit::failed);
    }
}
