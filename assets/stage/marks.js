// How each kind of layer is drawn.

const dimmed = (near) => 0.16 + 0.84 * near * near; // the far side of a solid recedes

function drawMarker(ctx, shape, x, y, r) {
  ctx.beginPath();
  if (shape === "dot" || shape === "ring") ctx.arc(x, y, r, 0, 2 * Math.PI);
  else if (shape === "square") ctx.rect(x - r, y - r, 2 * r, 2 * r);
  else if (shape === "diamond") {
    for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) ctx.lineTo(x + 1.3 * r * dx, y + 1.3 * r * dy);
  } else {
    for (const s of [-r, r]) {
      ctx.moveTo(x - r, y - s);
      ctx.lineTo(x + r, y + s);
    }
  }
  if (shape === "ring" || shape === "cross") ctx.stroke();
  else ctx.fill();
}

function drawArrow(ctx, x0, y0, x1, y1, tip) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  if (!(length > 0.4)) return;
  const size = Math.min(tip, 0.6 * length);
  const dx = ((x1 - x0) / length) * size, dy = ((y1 - y0) / length) * size;
  ctx.beginPath();
  ctx.moveTo(x0, y0);
  ctx.lineTo(x1 - 0.8 * dx, y1 - 0.8 * dy);
  ctx.stroke();
  if (size < 1) return;
  ctx.beginPath();
  ctx.moveTo(x1, y1);
  ctx.lineTo(x1 - dx - 0.42 * dy, y1 - dy + 0.42 * dx);
  ctx.lineTo(x1 - dx + 0.42 * dy, y1 - dy - 0.42 * dx);
  ctx.fill();
}

/** The layer's own small canvas, filled anew only when `version` changes. */
function bitmap(layer, version, width, height, fill) {
  if (layer.version !== version) {
    layer.canvas ??= Object.assign(document.createElement("canvas"), { width, height });
    layer.image ??= new ImageData(width, height);
    fill(layer.image.data);
    layer.canvas.getContext("2d").putImageData(layer.image, 0, 0);
    layer.version = version;
  }
  return layer.canvas;
}

function pixelBox(view, [left, bottom, right, top]) {
  const [x, y] = [Math.round(view.px(left)), Math.round(view.py(top))];
  return [x, y, Math.round(view.px(right)) - x, Math.round(view.py(bottom)) - y];
}

const projected = (view, frame, data) => view.project(frame.read(data), frame.shape(data).at(-1));

/** Each point's glow, by the ring around the probe in which it stands (see `layers.Spotlight`). */
function spotlight(frame, layer) {
  const [at, nearest, rings, levels, lift] = [layer.at, ...["nearest", "rings", "levels", "lift"].map((k) => layer.glow[k])]
    .map((data) => frame.read(data));
  const [x, y] = frame.point;
  return lift.map((extra, i) => {
    const beyond = (at[2 * i] - x) ** 2 + (at[2 * i + 1] - y) ** 2 + extra - nearest[0];
    return levels[rings.findIndex((ring) => beyond <= ring)] ?? 0;
  });
}

/** A text layer as [text, x, y, style]. */
function labelOf(pen, view, frame, layer, scene) {
  const [x, y] = projected(view, frame, layer.at);
  const [dx, dy] = layer.nudge.map((pixels) => pixels * pen.unit);
  return [scene.say(frame.pick(layer.text)), x + dx, y + dy, { ...layer, halo: true }];
}

const MARKS = {
  Points(pen, view, frame, layer) {
    const { ctx } = pen;
    const at = projected(view, frame, layer.at);
    const glow = layer.glow && (layer.glow.rings ? spotlight(frame, layer) : frame.read(layer.glow));
    const hue = layer.hue && frame.read(layer.hue);
    const alpha = ctx.globalAlpha, radius = layer.size * pen.unit;
    // Two pixels across, a square of the same area looks like a dot, and paints much faster.
    const tiny = layer.shape === "dot" && !glow && radius * ctx.getTransform().a < 1.2;
    const side = radius * Math.sqrt(Math.PI);
    pen.stroke(layer.ink, Math.max(1, layer.size / 2.6));
    for (let i = 0; 3 * i < at.length; i++) {
      const x = at[3 * i], y = at[3 * i + 1], lit = glow ? glow[i] : 1;
      if (lit < 0.01 || !view.contains(x, y)) continue;
      if (glow || view.panel.turns) ctx.globalAlpha = alpha * lit * dimmed(at[3 * i + 2]);
      if (hue) ctx.fillStyle = ctx.strokeStyle = RAMP[Math.round(hue[i] * 63)];
      if (tiny) ctx.fillRect(x - side / 2, y - side / 2, side, side);
      else drawMarker(ctx, layer.shape, x, y, radius * (0.5 + 0.5 * lit));
    }
  },

  Arrows(pen, view, frame, layer) {
    const { ctx } = pen;
    const [from, to] = [layer.tail, layer.head].map((data) => projected(view, frame, data));
    const alpha = ctx.globalAlpha, tip = layer.tip ? (3 + 2.6 * layer.width) * pen.unit : 0;
    pen.stroke(layer.ink, layer.width, layer.dash);
    for (let i = 0; i < from.length; i += 3) {
      if (view.panel.turns && from.length > 30) ctx.globalAlpha = alpha * dimmed(to[i + 2]);
      drawArrow(ctx, from[i], from[i + 1], to[i], to[i + 1], tip);
    }
  },

  Paths(pen, view, frame, layer) {
    const { ctx } = pen;
    const at = projected(view, frame, layer.at);
    const vertices = frame.shape(layer.at).at(-2);
    const shown = Math.min(frame.pick(layer.upto) ?? vertices, vertices);
    pen.stroke(layer.ink, layer.width, layer.dash);
    for (let start = 0; start < at.length; start += 3 * vertices) {
      ctx.beginPath();
      let down = false;
      for (let i = start; i < start + 3 * shown; i += 3) {
        const valid = Number.isFinite(at[i] + at[i + 1]);
        if (valid) down ? ctx.lineTo(at[i], at[i + 1]) : ctx.moveTo(at[i], at[i + 1]);
        down = valid;
      }
      layer.fill ? ctx.fill() : ctx.stroke();
    }
  },

  Pictures(pen, view, frame, layer) {
    const { ctx } = pen;
    const [height, width, channels] = frame.shape(layer.pixels).slice(-3);
    const values = frame.read(layer.pixels), boxes = frame.read(layer.boxes);
    const count = values.length / (height * width * channels), next = channels === 3 ? 1 : 0;
    if (!count) return;
    const sheet = bitmap(layer, layer.pixels.version, width, height * count, (out) => {
      for (let i = 0, k = 0; k < out.length; i += channels, k += 4) {
        out[k] = 127.5 * (values[i] + 1);
        out[k + 1] = 127.5 * (values[i + next] + 1);
        out[k + 2] = 127.5 * (values[i + 2 * next] + 1);
        out[k + 3] = 255;
      }
    });
    for (let k = 0; k < count; k++) {
      const box = pixelBox(view, boxes.subarray(4 * k, 4 * k + 4));
      ctx.imageSmoothingEnabled = layer.smooth || box[2] * devicePixelRatio < width;
      ctx.drawImage(sheet, 0, k * height, width, height, ...box);
      pen.stroke(layer.framed ? layer.ink : "faint", layer.framed ? 3 : 0.6);
      ctx.strokeRect(...box);
    }
  },

  Heat(pen, view, frame, layer) {
    const [height, width] = frame.shape(layer.values);
    const values = frame.read(layer.values), colour = pen.colour(layer.ink);
    const [red, green, blue] = [1, 3, 5].map((k) => parseInt(colour.slice(k, k + 2), 16));
    const sheet = bitmap(layer, layer.values.version + colour, width, height, (out) => {
      for (let i = 0; i < values.length; i++) {
        out[4 * i] = red;
        out[4 * i + 1] = green;
        out[4 * i + 2] = blue;
        out[4 * i + 3] = 255 * values[i];
      }
    });
    pen.ctx.imageSmoothingEnabled = layer.smooth;
    pen.ctx.drawImage(sheet, ...pixelBox(view, frame.read(layer.box)));
  },

  Text(pen, view, frame, layer, { scene, labels }) {
    labels.write(...labelOf(pen, view, frame, layer, scene));
  },
};
