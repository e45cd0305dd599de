// The stage: shows a film as its cue says, and tells its host what the reader has set.

const FADE_MS = 450;
const NOTICE_MS = 5000;
const SURROUNDINGS = ["controls", "tries", "formula"]; // what the host shows around a stage
const SMALL_FRAME = { w: 640, h: 420 };

/**
 * Puts a stage into an element, or into a shadow root. Then call `show(cue, films)` on the result.
 *
 * onCommit(changes)  hears of a release. Answer with a cue whose `commit` is `changes.id`.
 * onDrag(request)    hears of a probe's move that no lattice covers. The cue's `drag` is its id.
 * onStatus(status)   hears when `ahead`, the tour's `step`, `takesClicker` or `withheld` change.
 * surroundings       the element in which keys reach this stage, outside a presentation
 * fit                fills the element, however small, instead of stacking its panels
 */
function mountStage(element, options = {}) {
  const shadow = element instanceof ShadowRoot ? element : element.attachShadow({ mode: "open" });
  const holder = Object.assign(document.createElement("div"), { innerHTML: `<style>${STAGE_CSS}</style>${STAGE_HTML}` });
  holder.style.display = "contents";
  shadow.append(holder);
  return new Stage(holder, options);
}

/** Writes what `onStatus` hears on an element, for the page's style sheets and scripts. */
function markStatus(element, { ahead, step, takesClicker, withheld }) {
  const attributes = {
    "data-ahead": ahead && "true",
    "data-tour-step": step,
    "data-takes-clicker": takesClicker && "true",
    "data-withheld": withheld.join(" "),
  };
  for (const [name, value] of Object.entries(attributes)) value ? element.setAttribute(name, value) : element.removeAttribute(name);
}

class Stage {
  constructor(holder, options) {
    const root = holder.querySelector(".stage");
    const parts = [...root.querySelectorAll("[data-part]")].map((element) => [element.dataset.part, element]);
    Object.assign(this, { holder, root, options, el: Object.fromEntries(parts), views: [] });
    this.outbox = new Outbox(options);
    this.slider = new Slider(this);
    this.tour = new Tour(this);
    this.words = new Words(this);
    this.canvas = new Canvas(this);
    root.classList.toggle("fit", Boolean(options.fit));
    this.setDark(matchMedia("(prefers-color-scheme: dark)").matches);
    this.listen();
  }

  listen() {
    const { pin, menu, picture } = this.el;
    pin.onclick = () => this.togglePin();
    for (const [kind, run] of Object.entries(EXPORTS)) {
      this.el[kind].onclick = async () => {
        menu.open = false;
        this.notify(kind === "video" ? this.cue.ui.recording : "", { lasting: true });
        try {
          await run(this);
          this.notify("");
        } catch {
          this.notify(this.cue.ui.not_saved);
        }
      };
    }
    this.ended = new AbortController();
    const { signal } = this.ended;
    listenToPointer(this);
    listenToKeys(this, this.options.surroundings, signal);
    addEventListener("stage-commit", () => this.commit(), { signal });
    document.addEventListener("pointerdown", (event) => (menu.open &&= event.composedPath().includes(menu)), { signal });
    document.fonts.addEventListener("loadingdone", () => {
      this.words.reservedFor = null;
      this.redraw();
    }, { signal });
    this.observer = new ResizeObserver(() => this.redraw());
    this.observer.observe(picture);
  }

  end() {
    this.ended.abort();
    this.observer.disconnect();
    this.slider.stop();
    this.outbox.end();
    cancelAnimationFrame(this.request);
    this.holder.remove();
    this.report({ ahead: false, step: 0, withheld: [] });
  }

  setDark(dark) {
    this.root.classList.toggle("dark", dark);
    this.redraw();
  }

  /** A few words in a corner of the picture. */
  notify(words, { lasting = false } = {}) {
    clearTimeout(this.notice);
    this.el.status.textContent = words;
    if (words && !lasting) this.notice = setTimeout(() => this.notify(""), NOTICE_MS);
  }

  // What comes from the host

  /** `films` are unpacked. Call it again as more of them come: it waits for the cue's own. */
  show(cue, films) {
    const byName = new Map(films.map((film) => [film.name, film]));
    if (!byName.has(cue.film)) return;
    const before = this.cue;
    if (before && before.hide !== cue.hide) this.fadeFromHere();
    Object.assign(this, { cue, films: byName, film: byName.get(cue.film) });
    if (cue !== before) this.follow(cue, before);
    const { pin } = cue;
    if (pin && mainFrame(pin, byName, pin.value) && !this.outbox.awaited) {
      this.pinned = { cue: pin, films: byName, value: pin.value, probe: pin.probe, shared: true };
    }
    if (this.tour.wanted && !this.drawn) { // the first step needs other data
      return this.report({ ahead: false, step: 0, withheld: SURROUNDINGS });
    }
    this.label();
    this.draw();
    this.root.dataset.film = cue.film;
    this.root.dataset.cues = Number(this.root.dataset.cues ?? 0) + 1;
  }

  /** Takes the cue's settings, unless the reader has gone on since. */
  follow(cue, before) {
    const { outbox, slider } = this;
    outbox.receive(cue);
    if (outbox.settled && !this.gesture) {
      const moved = before && cue.commit === before.commit && cue.value !== before.value;
      if (moved || !this.film.stops.includes(slider.value)) slider.stop();
      if (!slider.playing && !slider.held) slider.value = cue.value;
      Object.assign(this, { probe: cue.probe, turn: cue.turn, stroke: null });
      if (this.pinned?.shared && !cue.pin) this.pinned = null;
    }
    if (cue.probe?.length !== this.probe?.length) this.probe = cue.probe;
    this.tour.receive(cue, before);
    if (!before && cue.autoplay && !this.tour.step && motionIsWelcome()) slider.togglePlay();
  }

  label() {
    const { el, cue: { ui, slider }, film } = this;
    for (const part of ["save", "handle", "back", "restart"]) nameControl(el[part], ui[part]);
    for (const part of [...Object.keys(EXPORTS), "turner", "skip", "tour"]) el[part].textContent = ui[part];
    el.video.hidden = !slider || !VIDEO_TYPE;
    el.canvas.style.touchAction = film.panels.some((panel) => panel.draws) ? "none" : "pan-y pinch-zoom";
    this.root.classList.toggle("still", !slider);
    if (!slider) return;
    el.symbol.textContent = slider.symbol;
    el.slider.setAttribute("aria-label", slider.label);
    nameControl(el.typed, `${slider.label}: ${ui.typed}`);
  }

  // What goes to the host

  /** Whether the picture is another than the one that the host last sent. */
  isAhead() {
    const { cue, slider } = this;
    return slider.playing || slider.value !== cue.value || String(this.probe) !== String(cue.probe);
  }

  /** Pauses, and tells the host at once what is on show. */
  commit() {
    const { slider, outbox } = this;
    if (!this.cue || !(this.isAhead() || Object.keys(outbox.unsent).length)) return;
    if (slider.playing) slider.stop();
    outbox.send({ probe: this.probe, ...(!slider.gliding && { value: slider.value }) });
    this.redraw();
  }

  report(status) {
    const written = JSON.stringify(status);
    if (written !== this.reported) this.options.onStatus?.(status);
    this.reported = written;
  }

  dragProbe(point) {
    if (this.slider.playing) this.slider.togglePlay();
    this.probe = point;
    if (!this.cue.lattice) this.outbox.drag({ probe: point, value: this.shownValue(), film: this.film.name });
    this.redraw();
  }

  togglePin() {
    const { cue, films, probe, slider } = this, value = this.shownValue();
    if (slider.playing) slider.stop();
    this.pinned = this.pinned ? null : { cue, films, value, probe };
    this.outbox.send({ pin: Boolean(this.pinned), value, probe });
    this.redraw();
  }

  // The picture

  /** The value on show: a typed one only once its frame has come. */
  shownValue() {
    const { value, index } = this.slider;
    return mainFrame(this.cue, this.films, value) ? value : this.film.stops[index];
  }

  /** A tour does its own revealing, and its sentences speak of what they reveal. */
  selection() {
    const { cue, tour } = this;
    return new Selection(cue.hide && !tour.underWay, tour.names());
  }

  /** Call it before the selection changes, so that what comes and goes fades. */
  fadeFromHere() {
    if (this.drawn && motionIsWelcome()) this.fade = { from: this.drawn, began: performance.now(), progress: 0 };
    this.redraw();
  }

  /** The live picture, or with `of` a pinned one. */
  scene(value = this.shownValue(), of = this) {
    const { cue, films, probe } = of, { turn, fade, tour } = this;
    const frames = { main: mainFrame(cue, films, value), overlay: probeFrame(cue, films, value, probe) };
    const words = { ...cue, ui: this.cue.ui };
    return new Scene({ ...frames, cue: words, probe, turn, fade, selection: this.selection(), touring: of === this && tour.step > 0 });
  }

  scenes(value) {
    const { pinned, tour } = this;
    return [...(pinned && !tour.step ? [this.scene(pinned.value, pinned)] : []), this.scene(value)];
  }

  /** Without a lattice it takes a host that computes. Where there is none, it is only drawn. */
  get probeMoves() {
    return this.cue.lattice || Boolean(this.options.onDrag);
  }

  /** The viewport in which the probe can be moved, if any. */
  probeView() {
    return this.probe && this.probeMoves && this.drawn?.has("probe") ? probeView(this.film, this.views) : undefined;
  }

  redraw() {
    this.request ??= requestAnimationFrame(() => this.draw());
  }

  draw() {
    cancelAnimationFrame(this.request);
    this.request = null;
    const { root, tour, options } = this;
    if (!this.film || !root.clientWidth || (tour.wanted && !this.drawn)) return;
    tour.notice();
    this.advanceFade();
    const scenes = this.scenes(), live = scenes.at(-1);
    const narrow = root.clientWidth < NARROW, stacked = narrow && !options.fit;
    if (tour.underWay && (narrow || tour.current.fills)) live.focus = tour.focus(live);
    const looks = {
      stacked,
      compact: options.fit && (root.clientWidth < SMALL_FRAME.w || root.clientHeight < SMALL_FRAME.h),
      touring: tour.step > 0,
      focused: narrow && live.focus,
    };
    for (const [name, holds] of Object.entries(looks)) root.classList.toggle(name, Boolean(holds));
    this.drawn = live.selection;
    this.words.write(live);
    this.slider.write(live.texts.value);
    this.writeControls(live);
    this.views = this.canvas.paint(scenes, stacked);
    this.placeMarks(live, scenes.length > 1);
    root.dataset.draws = Number(root.dataset.draws ?? 0) + 1;
    const withheld = SURROUNDINGS.filter((name) => !live.selection.has(name));
    this.report({ ahead: this.isAhead(), step: tour.step, takesClicker: tour.takesClicker, withheld });
  }

  advanceFade() {
    if (!this.fade) return;
    const time = (performance.now() - this.fade.began) / FADE_MS;
    if (time >= 1) this.fade = null;
    else {
      this.fade.progress = time * (2 - time);
      this.redraw();
    }
  }

  writeControls(scene) {
    const { el, root, tour, cue: { ui } } = this;
    el.canvas.setAttribute("aria-label", scene.description() || ui.picture);
    el.pin.setAttribute("aria-pressed", Boolean(this.pinned));
    nameControl(el.pin, this.pinned ? ui.unpin : ui.pin);
    el.transport.classList.toggle("to-come", !scene.selection.has("slider"));
    root.dataset.touch = (tour.underWay && !tour.done && tour.current.touch) || "";
  }

  /** The elements that stand on the picture: the probe's handle, and the hint that a solid turns. */
  placeMarks({ probe }, pinned) {
    const { handle, turner } = this.el, view = this.probeView();
    const solid = this.views.find((each) => each.panel.turns);
    handle.hidden = !view;
    turner.hidden = pinned || !solid;
    if (solid) turner.style.translate = `${solid.rect.x}px ${solid.rect.y}px`;
    if (!view) return;
    const [x, y] = view.project(probe, probe.length), { rect } = view;
    const within = (v, low, size) => `${Math.min(Math.max(v, low), low + size)}px`;
    handle.style.translate = `${within(x, rect.x, rect.w)} ${within(y, rect.y, rect.h)}`;
  }
}
