// Runs the policy in a worker, so that taps respond while it thinks.

// This runs in the worker, after the policy's own source.
function serveAdvice() {
  const policies = {};
  onmessage = ({ data: { name, mode, limit, roster, boards } }) => {
    if (roster) policies[name] = new Joint(new Policy(roster, mode, limit));
    postMessage(policies[name].advise(boards));
  };
}

class Adviser {
  constructor(policySource, whenFree) {
    this.source = `${policySource}\n(${serveAdvice})();`;
    this.whenFree = whenFree;
  }

  // One question at a time, and no queue: `whenFree` asks again about whatever is then on screen.
  // `boards` are the rows of each open board. If the worker fails, `hear` gets null.
  ask({ mode, limit, roster }, boards, hear) {
    if (this.isBusy) return;
    if (!this.worker) {
      this.worker = new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(this.source)}`);
      this.sent = new Set();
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
    const name = `${mode} ${limit}`;
    this.worker.postMessage({ name, mode, limit, boards, roster: this.sent.has(name) ? null : roster });
    this.sent.add(name);
    this.isBusy = true;
  }
}
