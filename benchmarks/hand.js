// A hand that works controls, and an eye that counts pictures.
// A picture is an animation frame in which the drawing changed, however it was drawn.
window.hand = {
  watch(area) {
    Object.assign(this, { area, pictures: [], steps: new Set() });
    if (this.observer) this.observer.disconnect();
    const drawing = (node) =>
      node.nodeType === 1 && (node.closest("svg, img") || node.querySelector("img"));
    this.observer = new MutationObserver((changes) => {
      this.dirty ||= changes.some((change) => [change.target, ...change.addedNodes].some(drawing));
    });
    this.observer.observe(area, { subtree: true, childList: true, attributeFilter: ["src"] });
    if (this.started) return;
    this.started = true;
    const drawImage = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...all) {
      window.hand.dirty ||= window.hand.area.contains(this.canvas);
      return drawImage.apply(this, all);
    };
    const painted = new MessageChannel(); // its message arrives once the frame has been painted
    painted.port1.onmessage = () => {
      if (this.dirty) this.pictures.push(performance.now());
      this.dirty = false;
    };
    const tick = () => {
      painted.port2.postMessage(0);
      requestAnimationFrame(tick);
    };
    tick();
    for (const type of ["keydown", "click", "change", "pointermove"]) {
      addEventListener(type, () => (this.acted = performance.now()), true);
    }
  },

  // Milliseconds from the last key, click or move to the first picture after it.
  async latency(patience = 1000) {
    const first = () => this.pictures.find((at) => at > this.acted);
    while (!first() && performance.now() < this.acted + patience)
      await new Promise(requestAnimationFrame);
    return first() ? first() - this.acted : null;
  },

  // Carry a point that is held across its panel, to somewhere new on every frame of the display.
  async swing(tile, milliseconds) {
    const [start, box] = [performance.now(), tile.getBoundingClientRect()];
    this.pictures = [];
    for (let time = 0; time < 1; time = (performance.now() - start) / milliseconds) {
      const clientX = box.x + box.width * (0.3 + time / 2);
      const clientY = box.y + 60 + 120 * time;
      tile.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
      await new Promise(requestAnimationFrame);
    }
    return (1000 * this.pictures.length) / (performance.now() - start);
  },

  // Drag a slider to its far end and back, moving once on every frame of the display.
  async drag(handle, milliseconds) {
    const native = handle.matches("input");
    const track = (native ? handle : handle.closest(".noUi-base")).getBoundingClientRect();
    const mouse = (target, type, clientX) =>
      target.dispatchEvent(
        new MouseEvent(type, {
          bubbles: true,
          clientX,
          clientY: track.y,
          buttons: +(type !== "mouseup"),
        }),
      );
    const grip = handle.getBoundingClientRect();
    if (!native) mouse(handle, "mousedown", grip.x + grip.width / 2);
    const place = () => (native ? handle.value : handle.ariaValueNow);
    const [start, passed, shown] = [performance.now(), new Set(), new Set()];
    this.pictures = [];
    for (let time = 0; time < 1; time = (performance.now() - start) / milliseconds) {
      const share = 0.02 + 0.96 * (1 - Math.abs(1 - 2 * time));
      if (native) {
        handle.value = share * handle.max;
        handle.dispatchEvent(new Event("input"));
      } else mouse(document.documentElement, "mousemove", track.x + share * track.width);
      await new Promise(requestAnimationFrame);
      passed.add(Number(place()));
      if (!this.area.matches(".lv-behind")) shown.add(handle.ariaValueText);
    }
    const rate = (1000 * this.pictures.length) / (performance.now() - start);
    if (!native) mouse(document.documentElement, "mouseup", track.x);
    return { rate, passed: Math.max(...passed) - Math.min(...passed) + 1, shown: shown.size };
  },
};
