// Runs the policy in a worker, so that taps respond while it thinks.

// This runs in the worker, after the policy's own source.
function serveAdvice() {
  const policies = {};
  onmessage = ({ data: { mode, limit, roster, rows } }) => {
    if (roster) policies[mode] = new Policy(roster, mode, limit);
    postMessage(policies[mode].advise(rows));
  };
}

class Adviser {
  constructor(policySource, whenFree) {
    this.source = `${policySource}\n(${serveAdvice})();`;
    this.whenFree = whenFree;
  }

  // One question at a time, and no queue: `whenFree` asks again about whatever is then on screen.
  // If the worker fails, `hear` gets null.
  ask({ mode, limit, roster }, rows, hear) {
    if (this.isBusy) return;
    if (!this.worker) {
      this.worker = new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(this.source)}`);
      this.modesSent = new Set();
    }
    const finish = (advice) => {
      this.isBusy = false;
      hear(advice);
      this.whenFree();
    };
    this.worker.onmessage = ({ data }) => finish(data);
    this.worker.onerror = () => {
      this.worker.terminate();
      this.worker = null;
      finish(null);
    };
    this.worker.postMessage({ mode, limit, rows, roster: this.modesSent.has(mode) ? null : roster });
    this.modesSent.add(mode);
    this.isBusy = true;
  }
}
