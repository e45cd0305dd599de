// The words around the picture: the sentence above it and, in a tour, the task and the buttons.

function nameControl(element, words) {
  if (element.title === words) return;
  element.title = words;
  element.setAttribute("aria-label", words);
}

class Words {
  constructor(stage) {
    Object.assign(this, { stage, written: new WeakMap() });
    const { el, tour, root } = stage;
    const onClick = (element, act, thenFocus) => {
      element.onclick = (event) => {
        act(event);
        stage.draw();
        thenFocus?.().focus({ preventScroll: true }); // the button that was pressed may have gone
      };
    };
    const wayOn = () => (tour.step ? el.next : el.restart);
    onClick(el.next, () => tour.move(1), wayOn);
    onClick(el.back, () => tour.move(-1), () => (tour.step > 1 ? el.back : el.next));
    onClick(el.skip, () => tour.leave(), wayOn);
    onClick(el.restart, () => tour.restart(), wayOn);
    for (const button of [el.next, el.back, el.restart]) {
      button.addEventListener("click", () => root.classList.contains("focused") && root.scrollIntoView({ block: "nearest" }));
    }
    onClick(el.task, ({ target }) => {
      const option = target.closest("[data-option]")?.dataset.option;
      if (option) tour.guess(option);
    });
  }

  /** Sets an element's HTML, and says whether that changed it. */
  put(element, html) {
    if (this.written.get(element) === html) return false;
    this.written.set(element, html);
    element.innerHTML = html;
    return true;
  }

  /** A step's sentence after a guess: whether it was right, and a word on it. */
  verdict({ task }, guess) {
    const { ui } = this.stage.cue, isRight = guess === task.right;
    const { why } = task.options.find((option) => option.name === (guess ?? task.right));
    return guess ? `<strong class="${isRight ? "right" : "wrong"}">${isRight ? ui.right : ui.wrong}</strong> ${why}` : why;
  }

  sentence(scene) {
    const { tour } = this.stage, step = tour.current;
    if (!tour.underWay) return scene.answer("html");
    if (tour.guesses.has(tour.step)) return scene.fill(this.verdict(step, tour.guesses.get(tour.step)));
    return scene.fill((tour.holds && step.done) || step.sentence);
  }

  /** What stands under a step's sentence: its options, its task, or the last step's own words. */
  taskHtml(step) {
    const { task } = step;
    if (task?.options) return task.options.map(({ name, label }) => `<button data-option="${name}">${label}</button>`).join("");
    if (task) return `<p class="to-do"><span class="box"></span><span>${task.words}</span></p>`;
    return step === this.stage.tour.steps.at(-1) ? `<p class="closing">${step.sentence}</p>` : "";
  }

  /** Gives the sentence and the task the height of their tallest, so that the picture stays put. */
  reserveRoom(scene) {
    const { el, tour, root, film, cue } = this.stage;
    const circumstances = [root.clientWidth, root.className, getComputedStyle(root).fontSize, cue.ui.play, film.name].join();
    if (circumstances === this.reservedFor) return;
    this.reservedFor = circumstances;
    const steps = tour.step ? tour.steps.slice(0, root.classList.contains("focused") ? -1 : undefined) : [];
    const answers = root.classList.contains("focused") ? [] : [...new Set([film.answer].flat())].map((key) => cue.html[key]);
    const verdicts = (step) => step.task?.options?.map((option) => this.verdict(step, option.name)) ?? [];
    const sentences = steps.flatMap((step) => [step.sentence, step.done, ...verdicts(step)]);
    const reserve = (element, box, contents) => {
      box.style.minHeight = "";
      const heights = contents.filter(Boolean).map((html) => {
        this.put(element, scene.fill(html));
        return box.offsetHeight;
      });
      box.style.minHeight = `${Math.max(0, ...heights)}px`;
    };
    reserve(el.answer, el.words, [...answers, ...sentences]);
    reserve(el.task, el.task, steps.map((step) => this.taskHtml(step)));
  }

  write(scene) {
    const { el, tour, cue } = this.stage;
    el.bar.hidden = !tour.step;
    el.restart.hidden = !cue.tour || tour.step > 0;
    if (tour.step) this.writeButtons();
    this.reserveRoom(scene);
    if (this.put(el.answer, this.sentence(scene))) el.words.style.minHeight = `${el.words.offsetHeight}px`;
    el.answer.classList.toggle("withheld", scene.selection.hide);
    if (tour.step) this.writeTask(scene);
    else this.announced = null;
  }

  writeButtons() {
    const { el, tour, cue: { ui } } = this.stage, { step, steps } = tour;
    this.put(el.next, tour.underWay ? ui.next : ui.finish);
    this.put(el.dots, steps.map((_, k) => `<i class="${k + 1 === step ? "here" : k < step ? "past" : ""}"></i>`).join(""));
    el.dots.setAttribute("aria-label", ui.step.replace("{step}", step).replace("{steps}", steps.length));
    el.back.disabled = step === 1;
    el.skip.disabled = !tour.underWay;
    el.next.classList.toggle("second", Boolean(tour.current.task) && !tour.done);
    el.next.setAttribute("aria-busy", Boolean(tour.wanted));
  }

  writeTask(scene) {
    const { el, tour, cue: { ui } } = this.stage, { task } = tour.current, guess = tour.guesses.get(tour.step);
    this.put(el.task, scene.fill(this.taskHtml(tour.current)));
    el.task.classList.toggle("done", tour.done);
    for (const button of el.task.querySelectorAll("[data-option]")) {
      const { option } = button.dataset;
      button.setAttribute("aria-pressed", option === guess);
      button.className = !tour.done ? "" : option === task.right ? "right" : option === guess ? "wrong" : "";
    }
    // Only a new step or a deed is read aloud and fades in, and not each number that a drag changes.
    const moment = [tour.step, tour.done, guess].join();
    if (moment === this.announced) return;
    const isNewStep = !this.announced?.startsWith(`${tour.step},`);
    const lead = isNewStep ? el.dots.getAttribute("aria-label") : task.options ? "" : ui.done;
    this.announced = moment;
    el.spoken.textContent = [lead, el.answer.textContent, isNewStep && !task?.options && el.task.textContent].filter(Boolean).join(" ");
    if (motionIsWelcome()) for (const each of isNewStep ? [el.answer, el.task] : [el.answer]) each.animate({ opacity: [0, 1] }, FADE_MS);
  }
}
