// Keeps labels from overprinting: crowded ones shrink, then move a little, and last are left out.

const LABEL_SCALES = [1, 0.9, 0.8];
const LABEL_SHIFTS = [0, -0.3, 0.3, -0.6, 0.6, -1.1, 1.1]; // in heights of the label

/** The labels of one cell. An earlier one keeps its place. */
class Labels {
  /** A label may move up or down within `plot`. Without one, it may not move. */
  constructor(pen, cell, plot = null, scale = 1) {
    Object.assign(this, { pen, cell, plot, scale, taken: [] });
  }

  /** With the largest type in which the `fixed` labels, each [text, x, y, style], stay apart. */
  static fitting(pen, cell, plot, fixed) {
    const fits = (scale) => {
      const trial = new Labels(pen, cell, null, scale);
      return fixed.filter(([text, x, y]) => trial.reaches(text, x, y)).every((label) => trial.claim(...label));
    };
    return new Labels(pen, cell, plot, fixed.length < 2 ? 1 : (LABEL_SCALES.find(fits) ?? LABEL_SCALES.at(-1)));
  }

  /** Whether there is a label, and its anchor is in or near the cell. */
  reaches(text, x, y) {
    const { cell } = this, margin = 26 * this.pen.unit;
    return Boolean(text) && Number.isFinite(y) && x > cell.x - margin && x < cell.x + cell.w + margin;
  }

  /** Takes the nearest free place for a label and returns it, or nothing. */
  claim(text, x, y, { size, bold, align = "center" }) {
    const { pen, cell, plot, scale, taken } = this;
    const w = Math.min(pen.measure(text, size * scale, bold), cell.w), h = 0.95 * size * scale * pen.unit;
    const wanted = x - w * { left: 0, center: 0.5, right: 1 }[align];
    const left = Math.min(Math.max(wanted, cell.x), cell.x + cell.w - w);
    const hits = (middle, other) =>
      Math.abs(other.y - middle) < (other.h + h) / 2 && other.left < left + w + 2 && left < other.left + other.w + 2;
    const isAllowed = (middle) => middle === y || (plot && middle > plot.y + h / 2 && middle < plot.y + plot.h - h / 2);
    const middle = LABEL_SHIFTS.map((shift) => y + shift * h).find((each) => isAllowed(each) && !taken.some((other) => hits(each, other)));
    if (middle === undefined) return null;
    taken.push({ left, y: middle, w, h });
    return taken.at(-1);
  }

  write(text, x, y, style) {
    const place = this.reaches(text, x, y) && this.claim(text, x, y, style);
    if (place) this.pen.write(text, place.left, place.y, { ...style, size: style.size * this.scale, align: "left", room: this.cell.w });
  }
}
