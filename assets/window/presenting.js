// A presenter's keys. Space and the arrows belong to the stage.

const PRESENTER_KEYS = {
  PageDown: ".st-key-presenter-forward :is(button, a)",
  PageUp: ".st-key-presenter-back :is(button, a)",
  KeyH: ".st-key-presenter input[type=checkbox]",
};

function onPresenterKey(event) {
  const [target] = event.composedPath();
  const typing = target.matches?.('textarea, input:is([type="text"], [type="number"]):not([readonly], [role="combobox"])');
  // H goes by its place on the keyboard, so that it works while Hangul is being typed too.
  const control = PRESENTER_KEYS[event.key] ?? (!typing && PRESENTER_KEYS[event.code]);
  if (target.closest?.('[role="dialog"]')?.querySelector(".st-key-playlist-entries")) return; // these keys scroll it
  if (!control || event.ctrlKey || event.metaKey || event.altKey) return;
  const tourStep = document.querySelector("[data-takes-clicker]")?.dataset.tourStep;
  if (tourStep && (event.key === "PageDown" || (event.key === "PageUp" && tourStep > 1))) return; // the tour's turn
  event.preventDefault();
  event.stopPropagation();
  if (target.role === "combobox") target.blur(); // closes its list
  document.querySelector(control)?.click();
}
