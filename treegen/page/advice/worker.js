// The worker that adviser.js starts.

import { answer } from "./answering.js";

onmessage = ({ data }) => postMessage(answer(data));
