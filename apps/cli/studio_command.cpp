// Only the npm package has this command.

#include "command.hpp"

/// The server starts once `main` has returned.
extern "C" void host_serve_studio(int port, bool opens_browser);

namespace inlay::cli {
namespace {

struct StudioState {
    /// The browser keeps a person's work by the port, so it should be the same each time.
    int port = 4817;
    bool opens_browser = true;
};

Exit serve(const StudioState& state) {
    if (state.port < 0 || state.port > 65'535)
        return fail(usage_error("the port is out of range", "give one from 0 to 65535"));
    host_serve_studio(state.port, state.opens_browser);
    return Exit::done;
}

}  // namespace

Command studio_command() {
    const auto state = std::make_shared<StudioState>();
    return {"studio",
            "Serve the studio, Inlay's window, to this machine's browser",
            {},
            {in_group("Options", int_flag("port", state->port, "The port; 0 for any (4817)")),
             in_group("Options", switch_flag("open", state->opens_browser, "Open a browser (on)"))},
            R"(  inlay studio
      Opens the studio, and serves it until Ctrl-C.)",
            [state](const GivenOptions&) { return serve(*state); }};
}

}  // namespace inlay::cli
