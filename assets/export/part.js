// One scene in a page: its stage, the words around it, and the controls that lead to its variants.

class Part {
  /** `page.query` holds the link's settings, and `page.changed()` hears when this part sets any. */
  constructor(element, page) {
    const places = [...element.querySelectorAll("[data-place]")].map((each) => [each.dataset.place, each]);
    Object.assign(this, { element, page, name: element.dataset.name, el: Object.fromEntries(places) });
    Object.assign(this, { scene: element.querySelector(".each-scene"), written: new Map(), charts: [] });
    element.addEventListener("click", ({ target }) => {
      const button = target.closest("button[data-do]");
      if (button && this.data) this.act(button.dataset.do, button.value);
    });
    this.el.choices?.addEventListener("change", ({ target }) => this.choose(target));
  }

  button(action) {
    return this.element.querySelector(`[data-do="${action}"]`) ?? {};
  }

  get variant() {
    return this.data.variants[this.number];
  }

  get hidden() {
    return isOn(this.page.query.hide);
  }

  /** Shows the part as the page's link has it. */
  async open() {
    const data = (this.data = await loadJson(this.element.dataset.parcel)), { query } = this.page;
    const { number, lacking } = nearestVariant(data.variants, query);
    const [scene, step] = query.try?.split(".") ?? [];
    const asksForNothing = !data.names.some((name) => name in query);
    this.offered = this.page.offersTours;
    this.lacking = lacking.length > 0;
    this.taken = scene === this.name && step in data.tries ? step : null;
    this.number = this.taken && asksForNothing ? data.tries[step].variant : number;
    const tourName = query.scene === this.name && !query[data.tour] ? "tour" : data.tour;
    const isAnothersTour = data.tour === "tour" && query.scene && query.scene !== this.name;
    const tour = Math.min(Math.max(parseInt(query[tourName]) || 0, 0), isAnothersTour ? 0 : data.steps.length);
    if (tour && !Object.keys(this.variant.fixed).length) this.number = data.steps[tour - 1];
    const { value, probe } = this.variant.shown.cue?.tour?.steps[tour - 1] ?? {};
    const linked = stageSettings(this.variant, query);
    this.now = { value, probe, tour, paused: "value" in linked, ...linked };
    await this.show();
  }

  act(action, value) {
    if (action === "try") this.take(value);
    if (action === "reset") this.take(null);
    if (action === "reveal") this.page.hide(false);
    if (action === "present") this.page.startPresenting(this);
  }

  /** Takes a "try this", or with null goes back to how the scene opens. */
  take(step) {
    Object.assign(this, { taken: step, number: step ? this.data.tries[step].variant : 0, now: {} });
    return this.update();
  }

  /** A control leads to another variant, and leaves the slider where it is. */
  async choose(control) {
    const { control: name } = control.dataset, before = this.variant;
    this.player?.stage.commit();
    Object.assign(this, { taken: null, number: Number(control.value) });
    if (name === "data") this.now.probe = null;
    if (this.now.value === Number(before.defaults[before.onStage.value])) this.now.value = null; // its default may be another
    await this.update();
    this.el.choices.querySelector(`[data-control="${name}"]:is(select, :checked, [role="switch"])`)?.focus({ preventScroll: true });
  }

  /** What the reader has set on the stage. */
  commit({ id, arrange, pin, ...changes }) {
    if (arrange) Object.assign(this, { number: this.data.steps[arrange - 1], now: {} });
    if (pin !== undefined) this.now.unpinned = true; // the stage keeps a new pin by itself
    if ("tour" in changes) this.taken = null;
    Object.assign(this.now, changes);
    this.answers = id;
    return this.update();
  }

  async update() {
    this.lacking = false;
    await this.show();
    const { query } = this.page, { names, tour } = this.data;
    for (const name of names) delete query[name];
    Object.assign(query, this.settings());
    if (tour) query[tour] = this.now.tour || null;
    if (this.taken || query.try?.startsWith(`${this.name}.`)) query.try = this.taken && `${this.name}.${this.taken}`;
    this.page.changed();
  }

  /** What is on show, as a link writes it. */
  settings() {
    const { fixed, onStage, defaults } = this.variant;
    const moved = Object.entries(onStage).map(([key, name]) => [name, String(this.now[key] ?? defaults[name])]);
    return { ...fixed, ...Object.fromEntries(moved.filter(([name, text]) => !sameText(text, defaults[name]))) };
  }

  /** Sets a place's HTML, and says whether that changed it. */
  put(place, html) {
    if (!this.el[place] || this.written.get(place) === html) return false;
    this.written.set(place, html);
    this.el[place].innerHTML = html;
    typeset(this.el[place]);
    return true;
  }

  async show() {
    const face = this.variant[this.hidden ? "hidden" : "shown"], turn = (this.showing = {});
    this.element.setAttribute("aria-busy", true);
    const films = await loadFilms(face.films).finally(() => this.element.removeAttribute("aria-busy"));
    if (this.showing !== turn) return; // the reader has gone on
    const { present, figure, several } = this.page;
    if (face.cue) {
      const onCommit = (changes) => this.commit(changes);
      this.player ??= new Player(this.el.stage, this.scene, { figure, onCommit });
      await this.player.show(face, films, this.now, { present, several, offered: this.offered, commit: this.answers });
    } else this.endPlayer();
    if (this.showing === turn) this.write(face, films[0]);
    this.element.dataset.shown = this.number;
  }

  write(face, film) {
    const around = face.arounds[face.at[film?.stops.indexOf(this.now.value)] ?? 0];
    this.put("remarks", around.remarks);
    this.put("below", around.below);
    if (this.put("card", around.card)) {
      for (const chart of this.charts) chart.end();
      this.charts = mountCharts(this.el.card);
    }
    if (this.put("choices", this.variant.choices)) {
      for (const input of this.el.choices.querySelectorAll("[type=radio]")) input.name = input.dataset.control;
    }
    const { cue } = face, { now } = this, tried = this.data.tries[this.taken];
    const stands = tried?.variant === this.number && (!cue || (now.value === cue.value && String(now.probe) === String(cue.probe)));
    this.put("hint", stands && !this.hidden ? tried.hint : "");
    for (const button of this.element.querySelectorAll('[data-do="try"]')) {
      button.setAttribute("aria-pressed", stands && button.value === this.taken);
    }
    this.button("reset").hidden = this.number === 0 && !this.player?.stale;
    this.writeTools();
  }

  writeTools() {
    const { live, lacking } = this.el, { query } = this.page;
    this.button("reveal").hidden = !this.hidden;
    lacking.hidden = !this.lacking;
    if (!live) return;
    const asked = Object.entries(query).filter(([name]) => this.lacking && this.data.names.includes(name));
    const place = this.data.tour === "tour" ? {} : { at: this.name, ...(this.data.tour && { tab: this.name }) };
    const settings = { ...this.settings(), ...Object.fromEntries(asked), ...place, hide: query.hide };
    live.href = this.data.live + spellQuery({ ...settings, lang: document.documentElement.lang });
  }

  /** A clicker's step among the "try this" buttons. It says whether there was one to take. */
  walk(by) {
    const steps = [null, ...Object.keys(this.data.tries)], next = steps[steps.indexOf(this.taken) + by];
    if (next !== undefined) this.take(next);
    return next !== undefined;
  }

  endPlayer() {
    this.player?.end();
    this.player = null;
    this.el.stage.replaceChildren();
  }

  end() {
    this.showing = null;
    this.endPlayer();
    for (const chart of this.charts) chart.end();
    this.written.delete("card");
  }
}
