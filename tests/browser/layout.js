// What overlaps, is cut, or needs scrolling where nothing should, in words.
() => {
  const main = document.querySelector('[data-testid="stMain"]'), found = [];
  const name = (each) => each.closest("[class*=st-key-]")?.className.match(/st-key-(\S+)/)[1]
    + ` ${each.localName} "${each.textContent.trim().slice(0, 30)}"`;
  const stages = [...main.querySelectorAll("*")].filter((e) => e.shadowRoot?.querySelector("canvas"));
  const things = "h1, h2, h3, p, li, table, svg.marks, .katex-display, button, input[type=text]";
  const shown = [...main.querySelectorAll(things), ...stages]
    .filter((each) => each.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
    .filter((each) => !each.closest('[role="tablist"], [aria-label^="Scroll tabs"], pre, .stElementToolbar, .stSlider p'))
    .map((each) => [each, each.getBoundingClientRect()]);

  shown.forEach(([one, a], index) => {
    if (a.left < -1 || a.right > innerWidth + 1) found.push(`${name(one)} leaves the window`);
    for (const [other, b] of shown.slice(0, index)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 3 && down > 3 && !one.contains(other) && !other.contains(one))
        found.push(`${name(one)} overlaps ${name(other)}`);
    }
  });

  const fillsWindow = main.querySelector(".st-key-presenter") && innerWidth > 768;
  for (const box of [main, ...main.querySelectorAll(".stVerticalBlock, .stHorizontalBlock, .figures, .katex-display")]) {
    const style = getComputedStyle(box), wide = box.scrollWidth - box.clientWidth;
    const tall = box.scrollHeight - box.clientHeight;
    if (wide > 2 && style.overflowX !== "visible") found.push(`${name(box)} is ${wide} px too wide`);
    if (tall > 2 && style.overflowY === "auto" && fillsWindow) found.push(`${name(box)} is ${tall} px too tall`);
  }
  for (const chart of main.querySelectorAll("svg.marks")) {
    if (chart.getBoundingClientRect().height < 150) found.push(`${name(chart)} is squashed`);
  }
  for (const error of document.querySelectorAll('[data-testid="stException"], [data-testid="stAlertContentError"], .katex-error')) {
    found.push(error.textContent.slice(0, 300));
  }
  return found;
}
