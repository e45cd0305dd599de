// Paints the whole picture: the live scene and, beside it, a pinned one.

const GAP = 14;

/** For each of two scenes, a heading that names what differs between them. */
function headings(scenes) {
  const facts = scenes.map(({ cue, texts, probe }) => ({
    ...cue.settings,
    ...(probe && { probe: `${cue.ui.probe_name} (${probe.map((v) => tickText(Number(v.toFixed(2)))).join(", ")})` }),
    ...(cue.slider && { [cue.slider.name]: `${cue.slider.symbol} = ${texts.value}` }),
  }));
  return scenes.map(({ cue }, index) => {
    const own = facts[index], other = facts[1 - index];
    const names = Object.keys(own).filter((name) => name === cue.slider?.name || (other[name] ?? own[name]) !== own[name]);
    return [index ? cue.ui.live : cue.ui.pinned, ...names.map((name) => own[name])].join(" · ");
  });
}

/** The part of `area` for each of two scenes. Three or more panels in a row compare better in rows. */
function halves(scene, area, gap, stacked) {
  const inRows = !stacked && scene.panels().length > 2 && scene.main.film.layout.length < 2;
  const between = stacked ? gap : 2 * gap, w = (area.w - between) / 2, h = area.h / 2;
  const parts = [0, 1].map((k) => (inRows ? { ...area, y: area.y + k * h, h } : { ...area, x: area.x + k * (w + between), w }));
  return { parts, inRows };
}

/** One scene's panels and legend within `area`. Stacked panels take the height that they need. */
function arrangeScene(pen, scene, area, { stacked, layout = scene.main.film.layout, withLegend = true }) {
  const gap = GAP * pen.unit, legend = withLegend ? legendHeight(pen, scene, area.w) : 0;
  const room = { ...area, h: area.h - legend };
  let cells;
  if (scene.focus) cells = focusCells(scene, room, gap);
  else if (stacked) cells = stackedCells(pen, scene, room, gap);
  else cells = gridCells(scene.panels(), layout, room, gap);
  const bottom = stacked && !scene.focus ? boundsOf([...cells.values()]).bottom : room.y + room.h;
  return { pen, scene, cells, legend: withLegend && { ...area, y: bottom }, bottom: bottom + legend };
}

/** Where everything goes, for one scene or for a pinned and a live one. */
function arrange(pen, scenes, area, stacked) {
  const live = scenes.at(-1);
  if (scenes.length === 1) return [arrangeScene(pen, live, area, { stacked })];
  const fine = pen.forHalf();
  const [first, second] = scenes.map((scene) => String(scene.legend().map((entry) => [entry.text, entry.layer.ink])));
  const shared = first === second ? legendHeight(pen, live, area.w) : 0;
  const { parts, inRows } = halves(live, { ...area, h: area.h - shared }, GAP * pen.unit, stacked);
  const lines = headings(scenes).map((text, k) => fine.wrap(text, parts[k].w, 14.5, true));
  const top = (Math.max(...lines.map((each) => each.length)) * LINE + 8) * pen.unit;
  const plans = scenes.map((scene, k) => {
    const twoInColumn = !inRows && scene.panels().length === 2;
    const options = { stacked, withLegend: !shared, ...(twoInColumn && { layout: ["a", "a", "a", "b", "b"] }) };
    const below = { ...parts[k], y: parts[k].y + top, h: parts[k].h - top };
    return { ...arrangeScene(fine, scene, below, options), heading: { lines: lines[k], ...parts[k] } };
  });
  if (shared) {
    const y = Math.max(...plans.map((plan) => plan.bottom));
    Object.assign(plans[1], { legend: { ...area, y }, bottom: y + shared });
  }
  return plans;
}

/** The height that stacked scenes need at this width. */
function stackedHeight(pen, scenes, width) {
  return Math.max(...arrange(pen, scenes, { x: 0, y: 0, w: width, h: 0 }, true).map((plan) => plan.bottom));
}

/** Returns the live scene's viewports. With `handle`, an element stands for its probe. */
function paint(wholePen, scenes, area, { stacked = false, handle = false } = {}) {
  const painted = arrange(wholePen, scenes, area, stacked).map(({ pen, scene, cells, legend, heading }) => {
    const isLive = scene === scenes.at(-1);
    heading?.lines.forEach((text, k) => {
      const style = { size: 14.5, bold: true, ink: isLive ? "ink" : "muted", room: heading.w };
      pen.write(text, heading.x + heading.w / 2, heading.y + (k + 0.6) * LINE * wholePen.unit, style);
    });
    if (legend && pen.paints(false)) {
      const shown = [...cells].filter(([panel]) => scene.selection.panel(panel)).map(([, cell]) => cell);
      const middle = scene.selection.names && shown.length ? boundsOf(shown).middle : undefined;
      drawLegend(pen, scene, legend, middle);
    }
    const views = drawPanels(pen, scene, cells);
    if (!(isLive && handle)) drawProbe(pen, scene, views);
    return views;
  });
  return painted.at(-1);
}
