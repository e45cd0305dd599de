// Walks the steps that pages/kit/tour.py declares. Steps count from 1, and 0 is no tour.

const TOUR_KEY = "spread-and-pull.tour.";
const AFTER_FADE_MS = 700; // the host hears of a step once it has appeared, and nothing waits for it

/** "finished", "skipped" or nothing. A browser may refuse its storage, and then remembers nothing. */
function tourRecord(stage) {
  try {
    return localStorage.getItem(TOUR_KEY + stage) ?? localStorage.getItem(`${TOUR_KEY}*`);
  } catch {
    return null;
  }
}

function recordTour(stage, outcome) {
  try {
    if (localStorage.getItem(TOUR_KEY + stage) !== "finished") localStorage.setItem(TOUR_KEY + stage, outcome);
  } catch {
    // The tour will be offered again next time.
  }
}

const distance = (a, b) => Math.hypot(...a.map((v, i) => v - b[i]));

/** For each kind of task: whether the stage stands as it asks. `began` is how the step opened. */
const TASKS = {
  Slide: ({ to }, { slider }, began) => (to >= began.value ? slider.value >= to : slider.value <= to),
  Play: (_, { slider }) => slider.value === slider.stops.at(-1),
  MoveProbe: ({ to, within }, { probe, gesture }, began) =>
    !gesture && (to ? distance(probe, to) <= within : distance(probe, began.probe) > 0),
  Turn: (_, { turn }, began) => distance(turn, began.turn) > 0.25,
};

class Tour {
  constructor(stage) {
    Object.assign(this, { stage, step: 0, guesses: new Map() });
  }

  get steps() {
    return this.stage.cue.tour?.steps ?? [];
  }

  get current() {
    return this.steps[this.step - 1];
  }

  /** Whether only a part of the stage shows. The last step shows the whole. */
  get underWay() {
    return this.step > 0 && this.step < this.steps.length;
  }

  get takesClicker() {
    return this.step > 0 && this.stage.cue.tour.clicker;
  }

  /** Follows the host: into the step that a link names, and out of the tour on a reset. */
  receive(cue, before) {
    const { stage } = this, named = cue.tour?.step ?? 0;
    if (!cue.tour) this.step = this.wanted = 0;
    else if (!before) {
      if (named) this.open(named);
      else if (cue.tour.offered && !tourRecord(cue.stage)) this.go(1, { quietly: true });
    } else if (this.wanted) {
      if (!stage.outbox.awaited) this.place(this.wanted);
    } else if (stage.outbox.settled && named !== (before.tour?.step ?? 0) && named !== this.step) this.open(named);
    if (this.isBelied()) this.giveWay();
  }

  /** Whether a link, or a control elsewhere, has made another picture than the step speaks of. */
  isBelied() {
    const { current, stage: { outbox, slider, probe } } = this;
    if (!this.underWay || this.wanted || outbox.awaited || !outbox.onCommit) return false;
    const isMoved = (name, now, told) => !current.shows.includes(name) && String(now) !== String(told);
    const isLinkedElsewhere = isMoved("slider", slider.value, current.value) || isMoved("probe", probe, current.probe);
    return !current.fits || (!this.stage.drawn && isLinkedElsewhere);
  }

  /** Shows the whole stage as it is set, whose sentence holds at any setting. */
  giveWay() {
    this.open(0);
    this.stage.outbox.send({ tour: 0 });
  }

  /** Goes to a step. Only one that needs other data waits for the host. */
  go(step, { quietly = false } = {}) {
    const { outbox, slider } = this.stage;
    if (this.wanted || (!this.steps[step - 1].fits && outbox.onCommit)) {
      slider.stop();
      this.wanted = step;
      outbox.send({ tour: step, arrange: step });
      this.stage.redraw();
    } else this.place(step, quietly);
  }

  /** Sets the slider and the probe as a step says, and shows it. */
  place(step, quietly = false) {
    const { stage } = this, { value, probe } = this.steps[step - 1];
    if (quietly) stage.slider.value = value;
    else stage.slider.glide(value);
    stage.probe = probe;
    this.open(step);
    if (quietly) stage.outbox.hold({ tour: step, value, probe }); // so that a bare link stays bare
    else stage.outbox.sendSoon({ tour: step, value, probe }, AFTER_FADE_MS);
  }

  open(step) {
    const { stage } = this;
    stage.fadeFromHere();
    Object.assign(this, { step, wanted: 0, done: this.guesses.has(step), holds: false, played: false });
    this.began = { ...this.current, turn: stage.turn };
    if (step && !this.underWay) recordTour(stage.cue.stage, "finished");
  }

  /** One step on or back. */
  move(by) {
    const step = (this.wanted || this.step) + by;
    if (step > this.steps.length) this.leave();
    else if (step > 0) this.go(step);
  }

  /** A clicker's key. On a prediction it first shows the answer. */
  click(by) {
    const { task } = this.current;
    if (by > 0 && task?.kind === "Predict" && !this.done) this.guess(null);
    else this.move(by);
  }

  restart() {
    this.guesses.clear();
    this.go(1);
  }

  /** Ends the tour. Skipped, it leaves the stage as the last step would. */
  leave() {
    const { stage, steps, underWay } = this, last = steps.at(-1);
    const changes = { tour: 0, skipped: underWay || Boolean(this.wanted) };
    if (this.wanted || (underWay && !last.fits)) changes.arrange = steps.length;
    else if (underWay) {
      stage.slider.scrub(nearestIndex(stage.film.stops, last.value));
      stage.probe = last.probe;
      Object.assign(changes, { value: last.value, probe: last.probe });
    }
    recordTour(stage.cue.stage, "skipped");
    this.open(0);
    stage.outbox.send(changes);
  }

  /** Null shows the answer with no guess made. */
  guess(option) {
    this.stage.fadeFromHere();
    this.guesses.set(this.step, option);
    this.done = true;
  }

  /** Notices whether the task is done. It stays done, but `holds` only while the stage is so. */
  notice() {
    const { stage } = this, task = this.current?.task;
    if (!task || task.kind === "Predict" || stage.slider.gliding) return;
    this.played ||= stage.slider.playing;
    this.holds = TASKS[task.kind](task, stage, this.began) && (task.kind !== "Play" || this.played);
    if (!this.holds || this.done) return;
    stage.fadeFromHere();
    this.done = true;
  }

  /** The names that show, or null for the whole stage. */
  names() {
    if (!this.underWay) return null;
    return new Set([...this.current.shows, ...(this.done ? this.current.reveals : [])]);
  }

  /** The panels for a screen that has room for few: those that the step names, or else changes. */
  focus(scene) {
    const shown = scene.main.film.panels.filter((panel) => scene.selection.panel(panel));
    const holds = (panel, names) =>
      names.some((name) => name.split(".")[0] === panel.name) ||
      scene.layers(panel).some(({ layer, ofProbe }) => names.includes(layer.name || (ofProbe && "probe")));
    for (const step of this.steps.slice(0, this.step).reverse()) {
      const revealed = step !== this.current || this.done ? step.reveals : [];
      const touched = { probe: ["probe"], turn: shown.filter((panel) => panel.turns).map((panel) => panel.name) }[step.touch];
      const changed = [...(touched ?? []), ...revealed, ...(revealed.length ? [] : step.adds)];
      const named = step.focus.flatMap((name) => shown.filter((panel) => panel.name === name));
      const chosen = step.focus.length ? named : shown.filter((panel) => holds(panel, changed));
      const withOtherPictures = !step.focus.length && chosen.every((panel) => panel.small);
      if (chosen.length) return withOtherPictures ? shown.filter((panel) => panel.small) : chosen;
    }
    return shown;
  }
}
