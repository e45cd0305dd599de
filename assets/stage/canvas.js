// Fits the canvas to its box and paints on it.

class Canvas {
  constructor(stage) {
    Object.assign(this, { stage, ctx: stage.el.canvas.getContext("2d", { alpha: false }) });
  }

  /** Returns the live viewports. In a drag of the probe, only what follows it is painted anew. */
  paint(scenes, stacked) {
    const { ctx, stage } = this, { el, root } = stage, live = scenes.at(-1);
    const pen = new Pen(ctx, root), w = el.picture.clientWidth;
    el.picture.style.height = stacked && !live.focus ? `${Math.ceil(stackedHeight(pen, scenes, w - 2))}px` : "";
    const h = el.picture.clientHeight;
    if (!h) return [];
    const [width, height] = [w, h].map((side) => Math.round(side * devicePixelRatio));
    if (el.canvas.width !== width || el.canvas.height !== height) Object.assign(el.canvas, { width, height });
    const paintWith = (each) => {
      each.ctx.setTransform(width / w, 0, 0, height / h, 0, 0);
      each.stroke("paper", 1);
      if (each.paints(true)) each.ctx.fillRect(0, 0, w, h);
      return paint(each, scenes, { x: 1, y: 0, w: w - 2, h }, { stacked, handle: stage.probeMoves });
    };
    if (stage.gesture?.probes && scenes.length === 1 && !live.fade) {
      const of = JSON.stringify([stage.film.name, live.main.stop, width, height, stage.views.map((view) => view.rect)]);
      if (this.backdrop?.of !== of) {
        this.backdrop = { of, canvas: Object.assign(document.createElement("canvas"), { width, height }) };
        paintWith(Object.assign(new Pen(this.backdrop.canvas.getContext("2d", { alpha: false }), root), { backdrop: true }));
      }
      ctx.resetTransform();
      ctx.drawImage(this.backdrop.canvas, 0, 0);
      pen.backdrop = false;
    } else this.backdrop = null;
    const views = paintWith(pen);
    if (stage.stroke) {
      const view = views.find((each) => each.panel.draws);
      pen.stroke("x", 3);
      ctx.beginPath();
      for (const [x, y] of stage.stroke) ctx.lineTo(view.px(x), view.py(y));
      ctx.stroke();
    }
    return views;
  }
}
