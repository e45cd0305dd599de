// Times a picture from the reader's last input to the frame that shows the result.

window.stopwatch = {
  /** Watches the stages and charts inside `box`. */
  start(box) {
    this.observer?.disconnect();
    Object.assign(this, { input: null, painted: null });
    const stop = () => (this.painted = performance.now());
    const afterPaint = () => requestAnimationFrame(() => scheduler.postTask(stop, { priority: "user-blocking" }));
    const holdsFigures = (node) => node.matches?.(".figures") || node.querySelector?.(".figures");
    const mayGainStage = box.matches('[class*="st-key-exercise-"]');
    const shown = new Set();
    const watch = () => {
      const roots = [...box.querySelectorAll("*")].map((element) => element.shadowRoot).filter(Boolean);
      for (const root of [box, ...roots]) this.observer.observe(root, { subtree: true, childList: true, attributes: true });
    };
    this.observer = new MutationObserver((changes) => {
      // Only a stage's first picture counts. What it receives later is for the next drag.
      const drawn = ({ target, attributeName, addedNodes }) =>
        (attributeName === "data-cues" && !shown.has(target) && shown.add(target)) || target.closest?.("svg.marks, .vega-embed > .chart-wrapper, .figures")
        || (target.matches?.(".vega-embed") && !attributeName) || [...addedNodes].some(holdsFigures);
      if (changes.some(drawn)) afterPaint();
      if (mayGainStage) watch();
    });
    watch();
  },

  read() {
    return this.painted && this.input && this.painted > this.input ? this.painted - this.input : null;
  },

  /** Frames that the stage around `part` draws in a second, while `move(k)` is called on every frame. */
  async rate(part, seconds, move) {
    const root = part.closest(".stage"), before = Number(root.dataset.draws), start = performance.now();
    for (let k = 0; performance.now() - start < 1000 * seconds; k++) {
      move(k);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
    return (1000 * (Number(root.dataset.draws) - before)) / (performance.now() - start);
  },

  async scrub(slider, seconds) {
    const last = Number(slider.max), home = slider.value;
    const moveTo = (stop) => {
      slider.value = stop;
      slider.dispatchEvent(new Event("input"));
    };
    const rate = await this.rate(slider, seconds, (k) => moveTo(Math.abs((k % (2 * last)) - last)));
    moveTo(home);
    return rate;
  },

  /** Leads a probe that is being held in a circle. */
  circle(handle, seconds) {
    const { x, y } = handle.getBoundingClientRect();
    return this.rate(handle, seconds, (k) => {
      const place = { clientX: x - 100 + 100 * Math.cos(k / 6), clientY: y + 100 * Math.sin(k / 6) };
      handle.dispatchEvent(new PointerEvent("pointermove", { ...place, bubbles: true }));
    });
  },
};

for (const type of ["keydown", "pointerup", "pointermove"]) {
  addEventListener(type, (event) => {
    if (type !== "pointermove" || event.buttons) stopwatch.input = event.timeStamp;
  }, true);
}
