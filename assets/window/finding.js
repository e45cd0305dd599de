// Bringing into view what the reader has asked for.

/** On a narrow screen the sidebar lies over the page, so a choice in it closes it. */
function closeSidebarAfterChoice({ target }) {
  if (innerWidth > 768 || !target.closest?.(".st-key-menu a, .st-key-tools button")) return;
  document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
}

/** Holds a slot at the top while the pictures above it take their sizes, until the reader acts. */
function scrollToSlot(slot) {
  const growth = new ResizeObserver(() => {
    const part = document.querySelector(`.st-key-exercise-${slot}, .st-key-scene-${slot}`);
    (part?.closest('[data-testid="stTabs"], [data-testid="stExpander"]') ?? part)?.scrollIntoView();
  });
  growth.observe(document.querySelector('[data-testid="stMainBlockContainer"]'));
  for (const type of ["wheel", "pointerdown", "keydown", "popstate"]) {
    addEventListener(type, () => growth.disconnect(), { once: true, capture: true, passive: true });
  }
}
