// Space plays, the arrows scrub and a clicker walks the tour, unless the focus needs the key.

const PRESSED_BY_SPACE = 'button, summary, input, select, [role="switch"], [role="checkbox"], [role="tab"]';
const MOVED_BY_ARROWS = 'select, [type="range"], [type="radio"], [role="slider"], [role="radio"], [role="tab"], .handle, .turner';
const KEEPS_ALL_KEYS = 'dialog, [role="dialog"], [role="listbox"], [role="menu"], [role="combobox"][aria-expanded="true"]';

function isTyping(target) {
  const takesText = 'textarea, input:not([type="range"], [type="radio"], [type="checkbox"], [type="file"], [role="combobox"])';
  return target.isContentEditable || (target.matches(takesText) && !target.readOnly);
}

function isInSight(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) > 0.5 * Math.min(height, innerHeight);
}

/** `surroundings` is the element that holds the stage together with its other controls. */
function listenToKeys(stage, surroundings, signal) {
  // A control keeps the focus after a click, but keeps its keys only if the keyboard reached it.
  let byKeyboard = !document.activeElement?.matches(PRESSED_BY_SPACE);
  addEventListener("pointerdown", () => (byKeyboard = false), { signal, capture: true });

  /** What a key does on this stage, or nothing. */
  const actionFor = ({ key }, target, isOurs) => {
    const { cue, slider, tour } = stage;
    const page = { PageUp: -1, PageDown: 1 }[key], arrow = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (page) return tour.takesClicker && tour.step + page > 0 && isInSight(stage.root) && (() => tour.click(page));
    if (!isOurs || !cue.slider || !stage.selection().has("slider") || isTyping(target)) return null;
    if (key === " ") {
      const presses = byKeyboard && target !== stage.el.slider && target.matches(PRESSED_BY_SPACE);
      return !presses && (() => slider.togglePlay());
    }
    const steers = !cue.present && target.matches(".handle, .turner");
    const moves = target === stage.el.slider || steers || (byKeyboard && target.matches(MOVED_BY_ARROWS));
    return arrow && !moves && (() => slider.nudge(arrow));
  };

  const onKey = (event) => {
    if (event.key === "Tab") byKeyboard = true;
    const path = event.composedPath().filter((each) => each instanceof Element), [target] = path;
    if (!stage.cue || !target || event.ctrlKey || event.metaKey || event.altKey) return;
    const inside = path.includes(stage.root);
    if (!inside && path.some((each) => each.matches(KEEPS_ALL_KEYS))) return;
    const act = actionFor(event, target, inside || stage.cue.present || path.includes(surroundings));
    if (!act) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.key.startsWith("Arrow")) byKeyboard = false; // so that Space now plays
    if (event.key === " ") addEventListener("keyup", (up) => up.preventDefault(), { once: true, capture: true });
    act();
  };
  addEventListener("keydown", onKey, { signal, capture: true });
}
