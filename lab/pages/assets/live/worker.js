// What runs in each worker. It is sent there as text, so it may use nothing outside itself.

function serveInWorker() {
  const PICTURE_BYTES = 720 * 400 * 4;
  /** @type {{memory: WebAssembly.Memory, request: (length: number) => number, serve: () => number, reply_length: () => number, picture: () => number}} */
  let exported;
  self.onmessage = ({ data }) => {
    if (data instanceof WebAssembly.Module) {
      exported = /** @type {typeof exported} */ (new WebAssembly.Instance(data).exports);
      return;
    }
    // Any call may move the memory, so each view of it is made afresh.
    /** @type {(address: number, length: number) => Uint8Array} */
    const bytes = (address, length) => new Uint8Array(exported.memory.buffer, address >>> 0, length);
    const request = new TextEncoder().encode(data);
    bytes(exported.request(request.length), request.length).set(request);
    const reply = JSON.parse(new TextDecoder().decode(bytes(exported.serve(), exported.reply_length())));
    const picture = reply.result?.hasNewPicture ? bytes(exported.picture(), PICTURE_BYTES).slice().buffer : undefined;
    self.postMessage({ ...reply, picture }, { transfer: picture ? [picture] : [] });
  };
}
