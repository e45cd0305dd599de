// The legend under a picture.

const LEGEND_LINE = 19;

function legendRows(pen, entries, room) {
  const rows = [];
  for (const entry of entries) {
    entry.w = Math.min(room, pen.measure(entry.text, 12.5) + 38 * pen.unit);
    const row = rows.at(-1);
    if (row && row.w + entry.w <= room) Object.assign(row, { w: row.w + entry.w }).entries.push(entry);
    else rows.push({ w: entry.w, entries: [entry] });
  }
  return rows;
}

/** Room for the legend of the whole stage too, so that the picture stays put as entries come. */
function legendHeight(pen, scene, width) {
  const counts = [scene.legend(), scene.legend(new Selection(false))].map((each) => legendRows(pen, each, width).length);
  return (Math.max(...counts) * LEGEND_LINE + 4) * pen.unit;
}

/** Draws from the top of `area`, as near to `middle` as each row fits. */
function drawLegend(pen, scene, area, middle = area.x + area.w / 2) {
  const { unit } = pen;
  legendRows(pen, scene.legend(), area.w).forEach((row, index) => {
    const y = area.y + (4 + (index + 0.5) * LEGEND_LINE) * unit;
    let x = Math.min(Math.max(middle - row.w / 2, area.x), area.x + area.w - row.w) + 7 * unit;
    for (const { text, layer, w, opacity } of row.entries) { // an absent layer keeps its place
      pen.faded(opacity, () => {
        pen.write(text, x + 22 * unit, y, { size: 12.5, align: "left", room: w - 30 * unit });
        drawSwatch(pen, layer, x + 8 * unit, y);
      });
      x += w;
    }
  });
}

/** A layer's sign in the legend, centred on (x, y). */
function drawSwatch(pen, layer, x, y) {
  const { ctx, unit } = pen;
  const half = 8 * unit;
  ctx.globalAlpha *= Math.max(0.45, Math.min(1, 1.6 * Math.max(...[layer.alpha].flat())));
  pen.stroke(layer.ink, Math.max(1.6, Math.min(layer.width ?? 0, 3)), layer.dash);
  if (layer.hue) {
    for (const k of [0, 1, 2]) {
      ctx.fillStyle = ctx.strokeStyle = RAMP[k * 31];
      drawMarker(ctx, layer.shape, x + (k - 1) * 6 * unit, y, 2.8 * unit);
    }
  } else if (layer.kind === "Points") drawMarker(ctx, layer.shape, x, y, 4 * unit);
  else if (layer.kind === "Pictures") ctx.strokeRect(x - 6 * unit, y - 6 * unit, 12 * unit, 12 * unit);
  else if (layer.fill || !layer.width) ctx.fillRect(x - half, y - 5 * unit, 2 * half, 10 * unit);
  else drawArrow(ctx, x - half, y, x + half, y, layer.tip ? 7 * unit : 0);
}
