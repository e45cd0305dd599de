// Stands in for Python behind one stage: answers each release with a cue, from recorded films.

function mountInside(host, options) {
  const stage = mountStage(host, options), theme = matchMedia("(prefers-color-scheme: dark)");
  host.shadowRoot.append(Object.assign(document.createElement("style"), { textContent: INSIDE_CSS }));
  theme.addEventListener("change", () => stage.setDark(theme.matches), { signal: stage.ended.signal });
  return stage;
}

/** Draws the charts that a saved page holds as stages with no slider. */
function mountCharts(root) {
  return [...root.querySelectorAll(".chart-stage")].map((host) => {
    const stage = mountInside(host, { fit: true }), cue = JSON.parse(host.dataset.cue);
    loadFilms([cue.film]).then((films) => stage.show(cue, films));
    return stage;
  });
}

class Player {
  /** `scene` is the element around the stage, whose attributes the style sheets follow. */
  constructor(place, scene, { figure, onCommit }) {
    const host = Object.assign(document.createElement("div"), { className: figure ? "figure" : "" });
    place.replaceChildren(host);
    this.scene = scene;
    this.stage = mountInside(host, { onCommit, onStatus: (status) => this.mark(status), surroundings: scene, fit: figure });
  }

  /** The words beside the stage are `stale` where none were recorded for what it shows. */
  mark(status = this.status) {
    if (!(this.status = status)) return;
    markStatus(this.scene, { ...status, ahead: status.ahead || this.stale });
  }

  /** Shows a face, whose `films` have come, at the settings in `now`. They are mended to what it has. */
  show(face, films, now, { present, offered, several, commit }) {
    const { cue } = face, { stops } = films[0];
    now.value ??= cue.value; // which may lie between the stops
    if (now.value !== cue.value) now.value = stops[nearestIndex(stops, now.value)];
    if (now.turn?.length !== 2) now.turn = cue.turn;
    const tourKnowsIt = cue.tour?.steps.some((step) => step.fits && String(step.probe) === String(now.probe));
    if (now.probe?.length !== cue.probe?.length || !(cue.lattice || tourKnowsIt)) now.probe = cue.probe;
    this.stale = String(now.probe) !== String(cue.probe);
    const sent = (this.sent = {
      ...cue,
      value: now.value,
      probe: now.probe,
      turn: now.turn,
      pin: now.unpinned ? null : cue.pin,
      slider: cue.slider && { ...cue.slider, snap: true },
      tour: cue.tour && { ...cue.tour, step: now.tour ?? 0, offered, clicker: cue.tour.clicker || !several },
      autoplay: cue.loops && !now.paused,
      present,
      commit,
    });
    const show = (all) => {
      if (this.sent !== sent) return;
      this.held = { face, all };
      this.stage.show(sent, all);
      this.mark();
    };
    if (this.held?.face === face && this.held.all.length > films.length) return show(this.held.all);
    const rest = loadFilms(face.later).then((later) => show([...films, ...later]));
    // The picture for a probe at another place is in the later films.
    return this.stale && face.later.length ? rest : show(films);
  }

  end() {
    this.sent = null;
    this.stage.end();
  }
}
