// The simulation, in a worker: however long a frame takes, the page goes on.

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
const WORKER_URL = URL.createObjectURL(new Blob([`(${serveInWorker})()`], { type: "text/javascript" }));

/** @returns {Promise<WebAssembly.Module>} */
async function compileModule() {
  const text = atob(MODULE), bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** What a request ends with if a later one has taken its place. */
class Superseded extends Error {}

class Simulation {
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** The requests that have no reply yet, oldest first. @type {{since: number, resolve: (reply: Reply<any>) => void, reject: (error: Error) => void}[]} */
  #open = [];
  /** Settles when the last request has. @type {Promise<unknown>} */
  #latest = Promise.resolve();
  #turn = 0;

  /**
   * @template Result
   * @param {object} request
   * @returns {Promise<Reply<Result>>}
   */
  ask(request) {
    /** @type {Promise<Reply<Result>>} */
    const reply = this.#send(request);
    this.#latest = reply.catch(() => undefined);
    return reply;
  }

  /**
   * @template Result
   * @param {object} request
   * @returns {Promise<Reply<Result>>}
   */
  async #send(request) {
    const worker = await (this.#worker ??= this.#startWorker());
    /** @type {Reply<Result>} */
    const reply = await new Promise((resolve, reject) => {
      this.#open.push({ since: performance.now(), resolve, reject });
      worker.postMessage(JSON.stringify(request));
    });
    if (reply.error !== undefined) throw new Error(reply.error);
    return reply;
  }

  /**
   * Like `ask`, for a request that makes all earlier ones needless. One that has run for `patience` ms is ended.
   * @template Result
   * @param {object} request
   * @param {number} patience
   * @returns {Promise<Reply<Result>>}
   */
  async askLatest(request, patience) {
    const turn = ++this.#turn, oldest = this.#open[0];
    const timer = oldest && setTimeout(() => this.#open.includes(oldest) && this.#end(new Superseded()), oldest.since + patience - performance.now());
    // It is sent only to an idle worker, or ending that worker would end this request too.
    await this.#latest;
    clearTimeout(timer);
    if (turn !== this.#turn) throw new Superseded();
    const answered = await this.ask(request);
    if (turn !== this.#turn) throw new Superseded();
    return /** @type {Reply<Result>} */ (answered);
  }

  async #startWorker() {
    const worker = new Worker(WORKER_URL);
    worker.onmessage = ({ data }) => this.#open.shift()?.resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#end(new Error(`The simulation has stopped: ${event.message}`));
    };
    worker.postMessage(await (compiled ??= compileModule()));
    return worker;
  }

  /** The next request starts a new worker. @param {Error} cause */
  #end(cause) {
    this.#worker?.then((worker) => worker.terminate());
    this.#worker = undefined;
    this.#open.splice(0).forEach(({ reject }) => reject(cause));
  }
}

/**
 * @param {(message: string) => void} show
 * @returns {(error: Error) => void} what shows any error but that of a superseded request
 */
function unlessSuperseded(show) {
  return (error) => error instanceof Superseded || show(error.message);
}
