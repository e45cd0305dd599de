// Paints one scene's panels: their words, axes and layers.

const WORDS = { title: { size: 13.5, bold: true }, caption: { size: 12.5, bold: false } };

/** A panel's title or caption, and the lines kept for it: the most so far, so that nothing jumps. */
function panelWords(pen, scene, panel, part, width) {
  const { size, bold } = WORDS[part];
  const absent = part === "caption" && panel.caption_is?.tour_only && !scene.touring;
  const lines = absent ? [] : pen.wrap(scene.say(scene.main.pick(panel[part])), width, size, bold);
  const name = `${part} ${Math.round(width)} ${pen.unit} ${absent}`;
  panel.kept ??= {};
  panel.kept[name] = Math.max(panel.kept[name] ?? 0, lines.length);
  const outOfFocus = scene.focus && !scene.selection[part](panel); // a phone has no room to spare
  return { lines, kept: outOfFocus ? 0 : panel.kept[name] };
}

/** Where a panel's plot stands in its cell. Panels in one row leave the same room for words. */
function plotRect(pen, scene, { panel, cell }, parts) {
  const alike = parts.filter((p) => p.cell.y === cell.y && p.cell.h === cell.h && p.panel.axes === panel.axes);
  const room = (part) => (Math.max(...alike.map((p) => p[part].kept)) * LINE + 4) * pen.unit;
  const [above, below] = [room("title"), room("caption")];
  const [left, bottom] = axisMargins(pen, scene, panel, cell);
  const right = left ? 8 * pen.unit : 0;
  const rect = { x: cell.x + left, y: cell.y + above, w: cell.w - left - right, h: cell.h - above - below - bottom };
  if (panel.equal && !panel.axes && (!panel.turns || scene.focus)) { // pictures keep their words close
    const h = Math.min(rect.h, rect.w / aspect(scene.main, panel));
    Object.assign(rect, { y: rect.y + (rect.h - h) / 2, h });
  }
  return { rect, bottom };
}

/** Returns the viewports of the panels that show. */
function drawPanels(pen, scene, cells) {
  const line = LINE * pen.unit, pad = 4 * pen.unit;
  const parts = [...cells].map(([panel, cell]) => {
    const [title, caption] = ["title", "caption"].map((part) => panelWords(pen, scene, panel, part, cell.w));
    return { panel, cell, title, caption };
  });
  const views = parts.map((each) => {
    const { panel, cell } = each, { rect, bottom } = plotRect(pen, scene, each, parts);
    const view = new Viewport(scene.main, panel, rect, scene.turn);
    if (rect.w < 8 || rect.h < 8) return view;
    const writeLines = (part, top) => {
      const style = WORDS[part];
      each[part].lines.forEach((text, k) => {
        const over = pen.measure(text, style.size, style.bold) <= rect.w ? rect : cell;
        pen.write(text, over.x + over.w / 2, top + (k + 0.5) * line, { ...style, room: cell.w });
      });
    };
    if (pen.paints(false)) {
      pen.faded(scene.opacity("title", panel), () => writeLines("title", rect.y - pad - each.title.lines.length * line));
      pen.faded(scene.opacity("caption", panel), () => writeLines("caption", rect.y + rect.h + bottom + pad));
    }
    if (pen.paints(true)) {
      const shown = scene.opacity("contents", panel);
      if (panel.axes) pen.faded(shown, () => drawAxes(pen, view, scene, cell));
      pen.faded(scene.opacity("panel", panel) - shown, () => drawCover(pen, rect));
    }
    drawLayers(pen, view, scene, cell);
    return view;
  });
  return views.filter((view) => scene.selection.contents(view.panel));
}

/** Stands for a panel that is the hidden answer. */
function drawCover(pen, { x, y, w, h }) {
  pen.stroke("grid", 1);
  pen.faded(0.6, () => pen.ctx.fillRect(x, y, w, h));
  pen.write("?", x + w / 2, y + h / 2, { size: 30, ink: "muted" });
}

function drawLayers(pen, view, scene, cell) {
  const { ctx } = pen, { panel, rect: { x, y, w, h } } = view;
  const isText = ({ layer }) => Number(layer.kind === "Text");
  const layers = scene.layers(panel).sort((a, b) => isText(a) - isText(b)); // no line crosses a label
  // Only labels that stand still set the size of the type, or it would flicker in a drag.
  const isFixedLabel = ({ layer, frame, ofProbe }) =>
    layer.kind === "Text" && !(ofProbe || panel.turns || layer.at.moves || layer.at.terms) &&
    frame.pick(layer.alpha) > 0 && scene.selection.layer(panel, layer, ofProbe);
  const fixed = layers.filter(isFixedLabel).map(({ layer, frame }) => labelOf(pen, view, frame, layer, scene));
  const labels = Labels.fitting(pen, cell, view.rect, fixed);
  for (const { layer, frame, ofProbe } of layers) {
    if (!pen.paints(!ofProbe && layer.kind !== "Text")) continue;
    pen.faded(frame.pick(layer.alpha) * scene.opacity("layer", panel, layer, ofProbe), () => {
      if (layer.kind !== "Text" && layer.kind !== "Points") {
        ctx.beginPath();
        ctx.rect(Math.floor(x) - 1, Math.floor(y) - 1, Math.ceil(w) + 3, Math.ceil(h) + 3);
        ctx.clip();
      }
      MARKS[layer.kind](pen, view, frame, layer, { scene, labels });
    });
  }
}

/** The probe, where no handle stands for it: in a pinned picture, or a saved one. */
function drawProbe(pen, scene, views) {
  const view = probeView(scene.main.film, views);
  if (!view || !scene.probe || !scene.selection.has("probe")) return;
  const [x, y] = view.project(scene.probe, scene.probe.length);
  for (const [ink, radius] of [["ink", 8.5], ["paper", 7], ["x", 5]]) {
    pen.stroke(ink, 1);
    if (view.contains(x, y)) drawMarker(pen.ctx, "dot", x, y, radius * pen.unit);
  }
}

/** The probe lives in a film's first panel. */
function probeView(film, views) {
  return views.find((view) => view.panel === film.panels[0]);
}
