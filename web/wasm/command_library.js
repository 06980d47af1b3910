// The C library's own calls to the system, for the command.

const onAnyThread = (name, call) => ({ [name]: call, [`${name}__proxy`]: "none", [`${name}__deps`]: ["$host"] });

addToLibrary({
  ...onAnyThread("__syscall_openat", "(folder, path, flags, mode) => host.open(path, flags)"),
  ...onAnyThread("fd_close", "(descriptor) => host.close(descriptor)"),
  ...onAnyThread("fd_read", "(descriptor, parts, count, done) => host.read(descriptor, parts, count, done)"),
  ...onAnyThread("fd_write", "(descriptor, parts, count, done) => host.write(descriptor, parts, count, done)"),
  ...onAnyThread("emscripten_num_logical_cores", "() => host.cores()"),
  // It only names temporary files, and Node's crypto module is slow to load.
  ...onAnyThread("random_get", "(bytes, size) => host.fillRandomly(bytes, size)"),
  fd_write__deps: ["$host", "$flush_NO_FILESYSTEM"],
  // Emscripten's own `_Exit` waits for the other threads.
  host_exit: (status) => Module["onExit"](status),
  host_exit__proxy: "sync",
  host_exit__sig: "vi",
  host_serve_studio: (port, opensBrowser) => Module["onStudio"](port, opensBrowser !== 0),
  host_serve_studio__proxy: "sync",
  host_serve_studio__sig: "vii",
});
