// Runs the policy in a worker, so that taps respond while it thinks.

export class Adviser {
  constructor(workerSource) {
    this.source = workerSource;
    this.whenFree = () => {};
    this.sent = new Map();
  }

  // One question at a time, and no queue: `whenFree` asks again about whatever is then on screen.
  // `boards` are the rows of each open board. If the worker fails, `hear` gets null.
  ask({ mode, demands, limit, roster, lastResort, book, base }, boards, hear, keepsCommon = false) {
    if (this.isBusy) return;
    const finish = (advice) => {
      this.isBusy = false;
      hear(advice);
      this.whenFree();
    };
    this.isBusy = true;
    if (!this.worker) {
      this.sent.clear();
      try {
        this.worker = new Worker(URL.createObjectURL(new Blob([this.source], { type: "text/javascript" })));
      } catch {
        setTimeout(() => finish(null)); // A host's own content policy may forbid workers.
        return;
      }
    }
    this.worker.onmessage = ({ data }) => finish(data);
    this.worker.onerror = () => {
      this.worker?.terminate();
      this.worker = null;
      finish(null);
    };
    // A new history's roster takes the place of the last one's.
    const name = `${mode} ${limit} ${lastResort} ${Boolean(base)}`;
    const rules = this.sent.get(name) === roster ? null : { roster, demands, limit, lastResort, book };
    this.worker.postMessage({ name, rules, boards, keepsCommon });
    this.sent.set(name, roster);
  }
}
