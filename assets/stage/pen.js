// A canvas context with the theme's inks and font, and the rule that keeps labels apart.

const LINE = 17; // the height of a line of text, in units of the pen

/** Sizes are multiplied by `unit`. */
class Pen {
  constructor(ctx, root) {
    const style = getComputedStyle(root);
    Object.assign(this, { ctx, family: style.fontFamily, unit: parseFloat(style.fontSize) / 14 });
    this.theme = Number(root.classList.contains("dark"));
  }

  /** A pen may be set to paint only the backdrop, which the probe cannot change, or only the rest. */
  paints(backdrop) {
    return (this.backdrop ?? backdrop) === backdrop;
  }

  /** A finer pen, for a scene that has half its usual room. */
  forHalf() {
    return Object.assign(Object.create(this), { unit: 0.88 * this.unit });
  }

  /** Runs `draw` at an opacity, unless that is zero. */
  faded(opacity, draw) {
    if (!(opacity > 0)) return;
    this.ctx.save();
    this.ctx.globalAlpha *= opacity;
    draw();
    this.ctx.restore();
  }

  colour(ink) {
    return INKS[ink][this.theme];
  }

  stroke(ink, width, dash = false) {
    const { ctx, unit } = this;
    ctx.strokeStyle = ctx.fillStyle = this.colour(ink);
    ctx.lineWidth = width * unit;
    ctx.lineJoin = "round";
    ctx.setLineDash(dash ? [5 * unit, 4 * unit] : []);
  }

  font(size, bold = false) {
    this.ctx.font = `${bold ? 600 : 400} ${size * this.unit}px ${this.family}`;
  }

  measure(text, size, bold) {
    this.font(size, bold);
    return this.ctx.measureText(text).width;
  }

  write(text, x, y, { size = 13, ink = "ink", align = "center", bold = false, halo = false, room } = {}) {
    if (!text) return;
    const { ctx } = this, place = room ? [x, y, room] : [x, y];
    this.font(size, bold);
    Object.assign(ctx, { textAlign: align, textBaseline: "middle" });
    if (halo && ink !== "paper") {
      this.stroke("paper", 3.5);
      ctx.strokeText(text, ...place);
    }
    ctx.fillStyle = LETTERS[ink][this.theme];
    ctx.fillText(text, ...place);
  }

  wrap(text, room, size, bold) {
    if (!text) return [];
    if (!text.includes("\n") && this.measure(text, size, bold) <= room) return [text];
    return text.split("\n").flatMap((paragraph) => {
      const lines = [];
      for (const word of paragraph.split(" ")) {
        const longer = `${lines.at(-1)} ${word}`;
        if (lines.length && this.measure(longer, size, bold) <= room) lines[lines.length - 1] = longer;
        else lines.push(word);
      }
      return lines;
    });
  }
}

/** Writes labels within a cell, so that none overprints an earlier one. */
class Labels {
  constructor(pen, cell) {
    Object.assign(this, { pen, cell, taken: [] });
  }

  /** A label whose place is taken moves by up to `lines` lines, and failing that is left out. */
  write(text, x, y, style, lines = 0) {
    if (!text || !Number.isFinite(x + y)) return;
    const { pen, cell, taken } = this, { size, bold, align = "center" } = style;
    const margin = 2 * size * pen.unit;
    if (x < cell.x - margin || x > cell.x + cell.w + margin) return;
    const w = Math.min(pen.measure(text, size, bold), cell.w), h = 0.95 * size * pen.unit;
    const wanted = x - w * { left: 0, center: 0.5, right: 1 }[align];
    const left = Math.min(Math.max(wanted, cell.x), cell.x + cell.w - w);
    const isFree = (middle) =>
      !taken.some((o) => Math.abs(o.y - middle) < (o.h + h) / 2 && o.left < left + w + 2 && left < o.left + o.w + 2);
    const shifts = [-1, 1, -2, 2].slice(0, 2 * lines).map((k) => y + k * 1.15 * h);
    const middle = [y, ...shifts.filter((each) => each > cell.y && each < cell.y + cell.h)].find(isFree);
    if (middle === undefined) return;
    taken.push({ left, y: middle, w, h });
    pen.write(text, left, middle, { ...style, align: "left", room: cell.w });
  }
}
