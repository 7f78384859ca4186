// Runs the policy in a worker, so that taps respond while it thinks. If the worker cannot start, or
// dies, the page does the same work itself: the advice is the same, but taps wait for it.

import { answer } from "./answering.js";

const TIME_TO_DRAW_MS = 30; // So that "Thinking…" shows before the page is busy.

export class Adviser {
  constructor(workerSource) {
    this.source = workerSource;
    this.whenFree = () => {};
    this.sent = new Map();
  }

  // One question at a time, and no queue: `whenFree` asks again about whatever is then on screen.
  ask(plan, question, hear) {
    if (this.isBusy) return;
    this.isBusy = true;
    const finish = (find) => {
      this.isBusy = false;
      hear(find());
      this.whenFree();
    };
    const workHere = () =>
      setTimeout(() => finish(() => answer(this.message(plan, question))), TIME_TO_DRAW_MS);
    const giveUpOnWorker = () => {
      this.worker?.terminate();
      this.hasWorkerFailed = true;
      this.sent.clear();
      workHere();
    };
    if (this.hasWorkerFailed) return void workHere();
    try {
      this.worker =
        this.worker ??
        new Worker(URL.createObjectURL(new Blob([this.source], { type: "text/javascript" })));
      this.worker.onmessage = ({ data }) => finish(() => data);
      this.worker.onerror = (event) => {
        event.preventDefault(); // Or the page would report a failure that it is about to make good.
        giveUpOnWorker();
      };
      this.worker.postMessage(this.message(plan, question));
    } catch {
      giveUpOnWorker(); // A host's own content policy may forbid workers.
    }
  }

  // A plan's rules are sent once. A new history's roster takes the place of the last one's.
  message({ mode, demands, limit, roster, lastResort, book, base, history }, question) {
    const name = `${mode} ${limit} ${lastResort} ${Boolean(base)} ${history.size > 0}`;
    const rules =
      this.sent.get(name) === roster ? null : { roster, demands, limit, lastResort, book };
    this.sent.set(name, roster);
    return { name, rules, question };
  }
}
