// The slider, Play, and the box in which a value is typed.

const FILM_SECONDS = 6;
const GLIDE_MS = 420;

const motionIsWelcome = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The number in "1,000", "3 072", "0,5" or "−2", or NaN. Commas group thousands only if `large`. */
function typedNumber(text, large) {
  const bare = text.normalize("NFKC").replace(/\s/g, "").replace("−", "-");
  const grouped = large && /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(bare);
  return bare ? Number(grouped ? bare.replaceAll(",", "") : bare.replace(",", ".")) : NaN;
}

class Slider {
  constructor(stage) {
    this.stage = stage;
    const { slider, play, typed } = stage.el;
    slider.oninput = () => this.scrub(Number(slider.value));
    slider.onpointerdown = () => (this.held = true);
    slider.onpointerup = slider.onpointercancel = () => (this.held = false);
    slider.onchange = () => stage.outbox.sendSoon({ value: this.value });
    play.onclick = () => this.togglePlay();
    typed.onchange = () => this.type(typed.value);
    typed.onfocus = () => typed.select();
  }

  get stops() {
    return this.stage.film.stops;
  }

  get index() {
    return nearestIndex(this.stops, this.value);
  }

  get playing() {
    return Boolean(this.timer);
  }

  scrub(index) {
    this.stop();
    this.value = this.stops[Math.min(Math.max(index, 0), this.stops.length - 1)];
    this.stage.redraw();
  }

  /** Moves by some stops, as an arrow key does. */
  nudge(stops) {
    this.scrub(this.index + stops);
    this.stage.outbox.sendSoon({ value: this.value });
  }

  /** Goes to a value by way of the stops between, so that the eye can follow. */
  glide(value) {
    this.stop();
    const from = this.index, to = nearestIndex(this.stops, value), began = performance.now();
    const advance = () => {
      const progress = from !== to && motionIsWelcome() ? Math.min(1, (performance.now() - began) / GLIDE_MS) : 1;
      this.value = this.stops[Math.round(from + (to - from) * progress)];
      this.gliding = progress < 1 ? requestAnimationFrame(advance) : null;
      this.stage.redraw();
    };
    advance();
  }

  type(text) {
    const { stage, stops } = this, { slider, ui } = stage.cue;
    const asked = typedNumber(text, stops.at(-1) >= 1000 || stops.every(Number.isInteger));
    stage.el.typed.blur();
    if (Number.isNaN(asked)) stage.notify(ui.not_a_number);
    else {
      this.stop();
      this.value = Math.min(Math.max(slider.whole ? Math.round(asked) : asked, stops[0]), stops.at(-1));
      if (slider.snap || !stage.outbox.onCommit) this.value = stops[this.index];
      stage.notify(this.value === asked ? "" : ui.nearest.replace("{value}", this.value));
      stage.outbox.send({ value: this.value });
    }
    stage.redraw();
  }

  /** Milliseconds for each stop of Play. */
  pace() {
    return Math.min(400, (1000 * FILM_SECONDS) / this.stops.length);
  }

  stop() {
    clearInterval(this.timer);
    cancelAnimationFrame(this.gliding);
    this.timer = this.gliding = null;
  }

  togglePlay() {
    const { stage, playing } = this;
    this.stop();
    if (playing) stage.outbox.send({ value: this.value });
    else {
      if (this.value >= this.stops.at(-1)) this.value = this.stops[0];
      this.timer = setInterval(() => {
        const next = this.stops.find((stop) => stop > this.value);
        if (next === undefined && !stage.cue.loops) return this.togglePlay();
        this.value = next ?? this.stops[0];
        stage.redraw();
      }, this.pace());
    }
    stage.redraw();
  }

  /** Shows the value, which the scene writes as `text`. */
  write(text) {
    const { el, root, cue: { slider, ui } } = this.stage, { index, value } = this;
    root.classList.toggle("playing", this.playing);
    nameControl(el.play, this.playing ? ui.pause : ui.play);
    el.slider.max = this.stops.length - 1;
    el.slider.value = index;
    el.slider.setAttribute("aria-valuetext", `${slider?.symbol} = ${text}`);
    el.track.style.setProperty("--share", index / Math.max(1, this.stops.length - 1));
    if (el.typed !== el.typed.getRootNode().activeElement) el.typed.value = Number.isInteger(value) ? value : Number(value.toPrecision(5));
  }
}
