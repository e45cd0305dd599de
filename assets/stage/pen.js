// A canvas context with the theme's inks and font.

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
      const lines = []; // a pair of coordinates stays on one line
      for (const word of paragraph.replace(/(\d,) (?=[−\d])/g, "$1\xa0").split(" ")) {
        const longer = `${lines.at(-1)} ${word}`;
        if (lines.length && this.measure(longer, size, bold) <= room) lines[lines.length - 1] = longer;
        else lines.push(word);
      }
      return lines;
    });
  }
}
