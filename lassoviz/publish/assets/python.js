// The page's one Python, in a worker.

class Python {
  // `address` is the worker's, if the site has one.
  constructor(address) {
    Object.assign(this, { address, calls: new Map(), known: new Set(), onRestart: new Set() });
    this.started = this.start();
  }

  start() {
    if (!this.address) return Promise.reject("This copy of the book was built without its Python.");
    if (location.protocol === "file:") return Promise.reject("Python cannot start in a page opened as a file; serve its folder instead.");
    return new Promise((resolve, reject) => {
      const fail = () => reject("Python could not start in this browser.");
      this.worker = new Worker(this.address, { type: "module" });
      this.worker.onerror = fail;
      this.worker.onmessage = ({ data: { started, failed, id, reply, error } }) => {
        if (started) return resolve(performance.mark("python started"));
        if (failed) return fail();
        const call = this.calls.get(id);
        this.calls.delete(id);
        if (error) call.reject(error);
        else call.resolve(JSON.parse(reply));
      };
    });
  }

  call(message) {
    return new Promise((resolve, reject) => {
      const id = Math.random();
      this.calls.set(id, { resolve, reject });
      this.worker.postMessage({ id, message: JSON.stringify(message) });
    });
  }

  // A source of frames for a Host. `recipe` makes the figure, in a Python that has yet to see it.
  source(figure, recipe, host) {
    const send = (request) => {
      const making = this.known.has(figure) ? {} : recipe;
      this.known.add(figure);
      this.call({ figure, request, ...making }).then((reply) => host.takeReply(reply), (error) => {
        console.error(error);
        host.doWithoutPython("Python could not draw this figure.");
      });
    };
    return { send, whySilent: "Python is busy. If it is running code of yours, press Stop." };
  }

  // Nothing else can end an endless loop: interrupts need headers that a static host cannot send.
  // Calls under way are never answered, and hosts ask again.
  restart() {
    this.worker.terminate();
    this.calls.clear();
    this.known.clear();
    this.onRestart.forEach((tell) => tell());
    this.onRestart.clear();
    this.started = this.start();
  }
}
