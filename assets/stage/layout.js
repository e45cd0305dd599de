// Where each panel goes, and how its coordinates map to pixels.

const NARROW = 560; // in a stage below this width, panels stack

function aspect(frame, panel) {
  if (!panel.equal) return 1.45;
  const [x, y] = [frame.read(panel.x), frame.read(panel.y)];
  return Math.abs((x[1] - x[0]) / (y[1] - y[0]));
}

/** The rectangle around some cells. */
function boundsOf(cells) {
  const x = Math.min(...cells.map((cell) => cell.x)), y = Math.min(...cells.map((cell) => cell.y));
  const right = Math.max(...cells.map((cell) => cell.x + cell.w)), bottom = Math.max(...cells.map((cell) => cell.y + cell.h));
  return { x, y, w: right - x, h: bottom - y, bottom, middle: (x + right) / 2 };
}

/** Each panel's cell, from rows of letters where "a" marks the first. A tour's own panel borrows. */
function gridCells(panels, layout, area, gap) {
  const lasting = panels.filter((panel) => !panel.tour_only);
  const letters = lasting.map((_, index) => String.fromCharCode(97 + index));
  const rows = layout.length ? layout : [letters.join("")];
  const across = (area.w + gap) / rows[0].length, down = (area.h + gap) / rows.length;
  const cells = letters.map((letter) => {
    const top = rows.findIndex((row) => row.includes(letter));
    const left = rows[top].indexOf(letter);
    return {
      x: area.x + left * across,
      y: area.y + top * down,
      w: (rows[top].lastIndexOf(letter) + 1 - left) * across - gap,
      h: rows.filter((row) => row.includes(letter)).length * down - gap,
    };
  });
  const borrowed = (names) => {
    const lent = cells.filter((_, index) => names.includes(lasting[index].name));
    return lent.length ? boundsOf(lent) : area;
  };
  return new Map(panels.map((panel) => [panel, cells[lasting.indexOf(panel)] ?? borrowed(panel.cell)]));
}

/** Rows of one panel each, or of up to `most` small ones. */
function inRows(panels, most) {
  const rows = [];
  for (const panel of panels) {
    const row = rows.at(-1);
    if (panel.small && row?.length < most && row[0].small) row.push(panel);
    else rows.push([panel]);
  }
  return rows;
}

/** Cells for rows of panels, centred. `size(row)` gives the width and height of a row's cells. */
function rowCells(rows, area, gap, size) {
  const cells = new Map();
  let y = area.y;
  for (const row of rows) {
    const { w, h } = size(row);
    const left = area.x + (area.w - row.length * (w + gap) + gap) / 2;
    row.forEach((panel, k) => cells.set(panel, { x: left + k * (w + gap), y, w, h }));
    y += h + gap;
  }
  return cells;
}

/** Cells one under another, whose height follows from the width. */
function stackedCells(pen, scene, area, gap) {
  const frame = new Frame(scene.main.film, 0), panels = scene.panels().filter((panel) => !panel.tour_only);
  const pairs = area.w > 260 && panels.length > 1;
  const words = (panel, part, w) => {
    const { kept } = panelWords(pen, scene, panel, part, w);
    return kept && (Math.max(kept, 2) * LINE + 3) * pen.unit;
  };
  return rowCells(inRows(panels, pairs ? 2 : 1), area, gap, (row) => {
    const w = pairs && row[0].small ? (area.w - gap) / 2 : area.w;
    const plot = (panel) => Math.max(Math.min(w / aspect(frame, panel), 1.2 * w), panel.equal ? 0 : 150);
    return { w, h: Math.max(...row.map((panel) => plot(panel) + words(panel, "title", w) + words(panel, "caption", w))) };
  });
}

/** Cells that fill `area` with only the panels that a tour's step is about. */
function focusCells(scene, area, gap) {
  const small = scene.focus.filter((panel) => panel.small).length;
  const most = small === 3 && scene.focus.length > 3 ? 3 : 2; // beside a chart, there is height for one row only
  const rows = area.w > 1.7 * area.h ? [scene.focus] : inRows(scene.focus, most);
  const across = Math.max(...rows.map((row) => row.length));
  const weight = (row) => (row[0].axes ? 1.5 : 1); // axes take room from the plot
  const total = rows.reduce((sum, row) => sum + weight(row), 0);
  const share = (whole, parts) => (whole + gap) / parts - gap;
  return rowCells(rows, area, gap, (row) => ({
    w: share(area.w, row[0].small ? across : row.length),
    h: share(area.h, total / weight(row)),
  }));
}

/** Maps one panel's coordinates into a rectangle of the canvas. */
class Viewport {
  constructor(frame, panel, rect, turn) {
    const scaled = (ends, log) => [...frame.read(ends)].map((v) => (log ? Math.log10(v) : v));
    let [x, y] = [scaled(panel.x, panel.log_x), scaled(panel.y, panel.log_y)];
    if (panel.equal) {
      const scale = Math.min(rect.w / (x[1] - x[0]), rect.h / (y[1] - y[0]));
      const widen = ([a, b], pixels) => [-1, 1].map((s) => (a + b + (s * pixels) / scale) / 2);
      this.reach = (x[1] - x[0]) / 2;
      [x, y] = [widen(x, rect.w), widen(y, rect.h)];
    }
    Object.assign(this, { panel, rect, x, y });
    this.sx = rect.w / (x[1] - x[0]);
    this.sy = rect.h / (y[1] - y[0]);
    const [cy, sy, cp, sp] = turn.flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
    // Rows: to the right, up, and towards the reader. The third coordinate points up.
    this.axes = [[cy, -sy, 0], [sp * sy, sp * cy, cp], [-cp * sy, -cp * cy, sp]];
  }

  px(x) {
    return this.rect.x + ((this.panel.log_x ? Math.log10(x) : x) - this.x[0]) * this.sx;
  }

  py(y) {
    return this.rect.y + (this.y[1] - (this.panel.log_y ? Math.log10(y) : y)) * this.sy;
  }

  /** Flat coordinates to flat (x, y, nearness), where nearness runs from 0 to 1. */
  project(values, width) {
    const count = values.length / width;
    const out = new Float32Array(3 * count);
    const [r, u, n] = this.axes;
    for (let i = 0; i < count; i++) {
      let x = values[i * width], y = values[i * width + 1], near = 1;
      if (width === 3) {
        const a = x, b = y, c = values[i * 3 + 2];
        x = r[0] * a + r[1] * b;
        y = u[0] * a + u[1] * b + u[2] * c;
        near = Math.min(1, Math.max(0, 0.6 + (n[0] * a + n[1] * b + n[2] * c) / this.reach));
      }
      out[3 * i] = this.px(x);
      out[3 * i + 1] = this.py(y);
      out[3 * i + 2] = near;
    }
    return out;
  }

  /** The point under a pixel. In three dimensions it keeps the depth of `like`. */
  locate(px, py, like = []) {
    const { rect, axes } = this;
    const x = this.x[0] + Math.min(Math.max(px - rect.x, 0), rect.w) / this.sx;
    const y = this.y[1] - Math.min(Math.max(py - rect.y, 0), rect.h) / this.sy;
    const depth = like.reduce((sum, v, i) => sum + v * axes[2][i], 0);
    const point =
      like.length === 3 ? like.map((_, i) => x * axes[0][i] + y * axes[1][i] + depth * axes[2][i]) : [x, y];
    const digits = Math.max(0, Math.ceil(Math.log10(this.sx)));
    return point.map((v) => Number(v.toFixed(digits)));
  }

  contains(px, py) {
    const { x, y, w, h } = this.rect;
    return px >= x && px <= x + w && py >= y && py <= y + h;
  }
}
