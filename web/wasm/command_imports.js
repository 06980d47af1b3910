// Goes at the top of command.js, which every thread runs.
// eslint-disable-next-line no-unused-vars
import { createHost } from "../dist/command/host.js";
