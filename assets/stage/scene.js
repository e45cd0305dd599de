// What is in one picture. A tour step and "Hide the answer" both choose among a film's parts.

/** Which parts show. `names` are those that a tour has added so far, or null for the whole stage. */
class Selection {
  constructor(hide, names = null) {
    Object.assign(this, { hide, names });
  }

  has(name, part = {}) {
    return this.names ? this.names.has(name) : !part.tour_only;
  }

  hides(part) {
    return Boolean(this.hide && part?.answer);
  }

  panel(panel) {
    return this.has(panel.name, panel);
  }

  title(panel) {
    return this.panel(panel) && this.has(`${panel.name}.title`);
  }

  /** The axes and layers of a panel. */
  contents(panel) {
    return this.panel(panel) && !this.hides(panel);
  }

  caption(panel) {
    return this.contents(panel) && this.has(`${panel.name}.caption`, panel.caption_is) && !this.hides(panel.caption_is);
  }

  layer(panel, layer, ofProbe) {
    const name = layer.name || (ofProbe ? "probe" : panel.name);
    return this.contents(panel) && this.has(name, layer) && !this.hides(layer);
  }
}

/** A frame, the probe's frame over it, the words, and which parts show. */
class Scene {
  /** `fade` is the selection that is on its way out, and how far it has gone, from 0 to 1. */
  constructor({ main, overlay, cue, probe, turn, selection, fade = null, focus = null, touring = false }) {
    const frames = [main, overlay].filter(Boolean);
    Object.assign(this, { main, frames, cue, turn, selection, fade, focus, touring, texts: {} });
    this.probe = overlay?.film.lattice ? overlay.point : probe;
    for (const frame of frames) {
      Object.assign(this.texts, frame.texts());
      if (selection.hide) for (const name of frame.film.secret) this.texts[name] = "?";
    }
    this.texts.value = main.film.texts.value[main.stop];
  }

  /** `part` names one of a selection's questions, such as "caption". */
  opacity(part, ...which) {
    const now = Number(this.selection[part](...which));
    if (!this.fade) return now;
    const before = Number(this.fade.from[part](...which));
    return before + (now - before) * this.fade.progress;
  }

  /** The panels that have a place: all that may yet show, unless a phone has room for only some. */
  panels() {
    return this.focus ?? this.main.film.panels.filter((panel) => this.touring || !panel.tour_only);
  }

  fill(sentence = "") {
    return sentence.replace(/\{(\w+)\}/g, (_, name) => this.texts[name] ?? "…");
  }

  say(key, form = "plain") {
    return this.fill(this.cue[form][key]);
  }

  answer(form) {
    if (this.selection.hide) return this.cue.ui.hidden;
    const said = this.frames.map((frame) => this.say(frame.pick(frame.film.answer), form));
    return said.filter(Boolean).join(" ");
  }

  /** A panel's layers, each with the frame that holds its numbers. The probe's come last. */
  layers(panel) {
    const index = this.main.film.panels.indexOf(panel);
    return this.frames.flatMap((frame) => {
      const ofProbe = frame !== this.main;
      const twin = frame.film.panels.find((each, k) => (ofProbe && each.name ? each.name === panel.name : k === index));
      return (twin?.layers ?? []).map((layer) => ({ layer, frame, ofProbe }));
    });
  }

  /** The legend under a selection. An entry whose layer is absent at this stop has no opacity. */
  legend(selection = this.selection) {
    const entries = new Map();
    for (const panel of this.panels()) {
      for (const { layer, frame, ofProbe } of this.layers(panel)) {
        if (!layer.label || !selection.layer(panel, layer, ofProbe)) continue;
        if (!entries.has(layer.label)) entries.set(layer.label, { text: this.say(layer.label), layer, opacity: 0 });
        const entry = entries.get(layer.label);
        if (frame.pick(layer.alpha) > 0) entry.opacity = Math.max(entry.opacity, this.opacity("layer", panel, layer, ofProbe));
      }
    }
    return [...entries.values()];
  }

  /** The picture in words, for those who cannot see it. */
  description() {
    const { main, selection } = this;
    const words = this.panels().flatMap((panel) =>
      ["title", "caption"].filter((part) => selection[part](panel)).map((part) => this.say(main.pick(panel[part]))),
    );
    const answer = selection.names ? "" : this.answer("plain");
    return [answer, ...words, ...this.legend().map((entry) => entry.text)].filter(Boolean).join("; ");
  }
}
