#include <cstdio>
#include <cstdlib>
#include <new>
#include <utility>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "platform.hpp"
#include "platform_common.hpp"

namespace inlay::cli {
namespace {

/// The console outlives the program, so it gets its code page back.
const UINT usual_code_page = GetConsoleOutputCP();

void restore_console() {
    SetConsoleOutputCP(usual_code_page);
}

BOOL WINAPI catch_interrupt(DWORD event) {
    if (is_guarded && (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)) {
        interrupted = true;
        return TRUE;
    }
    if (gives_notice && !interrupted.exchange(true)) print_message(interrupt_notice());
    restore_console();
    return FALSE;
}

}  // namespace

void prepare_process() {
    std::set_new_handler(out_of_memory);
    SetConsoleOutputCP(CP_UTF8);
    std::atexit(restore_console);
    SetConsoleCtrlHandler(catch_interrupt, TRUE);
    // The same bytes as anywhere else, with no CR put in or taken out.
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

/// `argv` is in the system's code page, which may lack some of their characters.
std::vector<std::string> arguments_in(int, char**) {
    int count = 0;
    wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index) {
        const auto convert = [&](char* text, int size) {
            return WideCharToMultiByte(CP_UTF8, 0, words[index], -1, text, size, nullptr, nullptr);
        };
        std::string& argument = arguments.emplace_back(convert(nullptr, 0), '\0');
        convert(argument.data(), static_cast<int>(argument.size()));
        argument.pop_back();
    }
    LocalFree(static_cast<void*>(words));
    return with_forward_slashes(std::move(arguments));
}

bool has_terminal() {
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) != 0 &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void resume_interrupt() {
    if (interrupted) std::exit(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

}  // namespace inlay::cli
