// The page's one Python, in a worker.

export class Python {
  // `address` is the worker's, if the site has one.
  constructor(address) {
    Object.assign(this, { address, calls: new Map(), known: new Set(), onRestart: new Set() });
    this.started = this.start();
  }

  // Gives {} once Python is running, or else { whyNot }.
  async start() {
    if (!this.address) return { whyNot: "This copy of the book was built without its Python." };
    if (location.protocol === "file:")
      return { whyNot: "Python cannot start in a page that is opened as a file." };
    return new Promise((resolve) => {
      const fail = () => resolve({ whyNot: "Python could not start in this browser." });
      this.worker = new Worker(this.address, { type: "module" });
      this.worker.onerror = fail;
      this.worker.onmessage = ({ data: { started, failed, id, reply, error } }) => {
        if (failed) return fail();
        if (started) {
          performance.mark("python started"); // for the benchmark
          return resolve({});
        }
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
      this.call({ figure, request, ...making }).then(
        (reply) => host.takeReply(reply),
        (error) => {
          console.error(error);
          host.doWithoutPython("Python could not draw this figure.");
        },
      );
    };
    return { send, whySilent: "Python is busy. If it is running code of yours, press Stop." };
  }

  // Nothing else can end an endless loop: interrupts need headers that a static host cannot send.
  // Calls under way are never answered, and hosts ask again.
  restart() {
    this.worker.terminate();
    this.calls.clear();
    this.known.clear();
    for (const tell of this.onRestart) tell();
    this.onRestart.clear();
    this.started = this.start();
  }
}
