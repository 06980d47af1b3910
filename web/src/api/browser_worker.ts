import type { ToWorker } from "./messages.js";
import { serve } from "./worker.js";

const handle = serve((message) => postMessage(message));
addEventListener("message", (event: MessageEvent<ToWorker>) => void handle(event.data));
