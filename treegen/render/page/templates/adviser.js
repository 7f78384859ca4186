// Runs the policy in a worker, so that taps respond while it thinks.

export class Adviser {
  constructor(workerSource) {
    this.source = workerSource;
    this.whenFree = () => {};
    this.sent = new Set();
  }

  // One question at a time, and no queue: `whenFree` asks again about whatever is then on screen.
  // `boards` are the rows of each open board. If the worker fails, `hear` gets null.
  ask({ mode, limit, roster }, boards, hear) {
    if (this.isBusy) return;
    if (!this.worker) {
      this.worker = new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(this.source)}`);
      this.sent.clear();
    }
    const finish = (advice) => {
      this.isBusy = false;
      hear(advice);
      this.whenFree();
    };
    this.worker.onmessage = ({ data }) => finish(data);
    this.worker.onerror = () => {
      this.worker?.terminate();
      this.worker = null;
      finish(null);
    };
    const name = `${mode} ${limit}`;
    this.worker.postMessage({ name, mode, limit, boards, roster: this.sent.has(name) ? null : roster });
    this.sent.add(name);
    this.isBusy = true;
  }
}
