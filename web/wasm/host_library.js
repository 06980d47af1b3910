// Passes each of the C++ code's `host_` functions on to the method of that name, on the calling thread.

const methods = [
  "backUp", "drawSvg", "fstat", "hasTerminal", "isSameFile", "isWindows", "list", "lock", "makeFolder",
  "measureSvg", "outOfMemory", "pathQuery", "progress", "readAt", "remove", "rename", "specialPath", "stat",
  "takeText", "touch", "unlock",
];

for (const method of methods) {
  const name = `host_${method.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;
  addToLibrary({
    [name]: `(a, b, c, d) => host.${method}(a, b, c, d)`,
    [`${name}__deps`]: ["$host"],
  });
}

addToLibrary({
  $host: "undefined",
  $host__postset: `host = ${PTHREADS ? "createHost" : "Module['createHost']"}(() => wasmMemory);`,
});
