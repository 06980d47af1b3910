// Goes at the top of command.cjs, which every thread runs.
// eslint-disable-next-line no-unused-vars
const { createHost } = require("../dist/command/host.cjs");
