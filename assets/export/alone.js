// What a presentation and a saved page share: the bar, and the keys of a clicker.

function setPresenting(on) {
  document.getElementById("presenting").media = on ? "all" : "not all";
  document.body.classList.toggle("presenting", on);
}

/** `walk(by)` goes on or back, `choose(select)` follows the list, and `hide(on)` hides the answer. */
function workBar({ walk, choose, hide, ...buttons }) {
  const bar = document.querySelector(".bar"), find = (action) => bar.querySelector(`[data-do="${action}"]`);
  const actions = { back: () => walk(-1), forward: () => walk(1), ...buttons };
  for (const [action, act] of Object.entries(actions)) find(action).onclick = act;
  const list = find("choose"), hider = find("hide");
  list.onchange = () => choose(list);
  hider.onchange = () => hide(hider.checked);
  addEventListener("keydown", (event) => { // a tour has taken its keys before they come here
    const by = { PageUp: -1, PageDown: 1 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (by && list.length > 1) {
      event.preventDefault();
      walk(by);
    } else if (event.code === "KeyH" && !isTyping(event.composedPath()[0])) hider.click();
  });
  return { list, hider, find };
}
