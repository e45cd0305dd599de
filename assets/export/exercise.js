// An exercise: the reader predicts, runs the experiment, then reads why.

class Exercise extends Part {
  constructor(element, page) {
    super(element, page);
    if (page.present) this.scene.append(this.el.verdict); // where there is room for it
    this.el.guess.addEventListener("change", ({ target }) => this.set({ guess: target.value }));
  }

  get guess() {
    const asked = this.page.query[`guess_${this.name}`];
    return [...this.el.guess.elements.guess].some((option) => option.value === asked) ? asked : "";
  }

  get ran() {
    return isOn(this.page.query[`run_${this.name}`]);
  }

  set(changes) {
    for (const [kind, text] of Object.entries(changes)) this.page.query[`${kind}_${this.name}`] = text;
    this.page.changed();
    return this.data && this.show();
  }

  async act(action) {
    if (action !== "run" && action !== "again") return super.act(action);
    await this.set(action === "run" ? { run: "1" } : { run: "", guess: "" });
    (this.ran ? this.button("again") : this.el.guess.elements.guess[0]).focus({ preventScroll: true });
  }

  settings() {
    return { ...super.settings(), [`guess_${this.name}`]: this.guess, [`run_${this.name}`]: this.ran ? "1" : "" };
  }

  async show() {
    const { ran, guess, page } = this;
    for (const option of this.el.guess.elements.guess) option.checked = option.value === guess;
    Object.assign(this.button("run"), { hidden: ran, disabled: !guess && !page.present });
    this.button("again").hidden = this.scene.hidden = !ran;
    this.put("verdict", (ran && this.variant[this.hidden ? "hidden" : "shown"].verdicts[guess]) || "");
    this.writeTools();
    if (ran) await super.show();
  }

  walk(by) {
    if (this.ran === by > 0) return false;
    this.set({ run: by > 0 ? "1" : "" });
    return true;
  }
}

const makePart = (element, page) => new (element.querySelector(".each-exercise") ? Exercise : Part)(element, page);
