// Grid lines, ticks and axis labels.

const TICK = { size: 11.5, ink: "muted" };

function linearTicks([a, b], room, least = 0) {
  const [low, high] = [Math.min(a, b), Math.max(a, b)];
  const rough = Math.max((high - low) / Math.max(room, 2), least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.9);
  const ticks = [];
  for (let k = Math.ceil(low / step - 1e-4); k <= high / step + 1e-4 && ticks.length < 40; k++) {
    ticks.push(k * step);
  }
  return ticks.length < 2 && room < 4 ? linearTicks([a, b], 4, least) : ticks; // one tick gives no scale
}

function logTicks([a, b], room) {
  const [low, high] = [Math.min(a, b), Math.max(a, b)];
  const factors = 2 * (high - low) <= room ? [1, 3] : [1];
  const stride = Math.max(1, Math.round((high - low) / room));
  const ticks = [];
  for (let power = Math.floor(low); power <= high + 1e-4; power++) {
    if (power % stride === 0) ticks.push(...factors.map((factor) => factor * 10 ** power));
  }
  const inside = ticks.filter((tick) => Math.log10(tick) >= low - 1e-4 && Math.log10(tick) <= high + 1e-4);
  return inside.length < 2 && room < 4 ? logTicks([a, b], room + 1) : inside; // one tick gives no scale
}

function tickText(value) {
  const size = Math.abs(value);
  const text = size && (size < 1e-4 || size >= 1e5) ? Number(value.toPrecision(4)).toExponential() : String(Number(value.toPrecision(6)));
  return text.replaceAll("-", "−").replace("e+", "e");
}

/** The ticks along "x" or "y", as pairs of a value and its text. `room` is about how many fit. */
function ticksOf(view, scene, along, room) {
  const { [`${along}_names`]: names, [`${along}_ticks`]: kind, [`log_${along}`]: log } = view.panel;
  if (names.length) return names.map((key, position) => [position, scene.say(key)]);
  const values = log ? logTicks(view[along], room) : linearTicks(view[along], room, kind === "whole" ? 1 : 0);
  return values
    .filter((value) => kind !== "whole" || value === Math.round(value))
    .map((value) => [value, kind === "percent" ? `${tickText(100 * value)}%` : tickText(value)]);
}

/** The pixels that a panel's ticks and labels take, left and below. */
function axisMargins(pen, scene, panel, cell) {
  if (!panel.axes || panel.turns) return [0, 0];
  const { unit } = pen;
  const widest = Math.max(0, ...panel.y_names.map((key) => pen.measure(scene.say(key), TICK.size)));
  const ticks = Math.max(34 * unit, Math.min(widest + 8 * unit, 0.4 * cell.w));
  const left = panel.axes === "x" ? 4 * unit : ticks + (panel.y_label ? 18 * unit : 0);
  const slot = (cell.w - left - 8 * unit) / panel.x_names.length;
  const lines = Math.max(1, ...panel.x_names.map((key) => nameLines(pen, scene.say(key), slot).length));
  return [left, (6 + 13 * lines + (panel.x_label ? 17 : 0)) * unit];
}

const nameLines = (pen, name, slot) => pen.wrap(name, slot - 4, TICK.size);

function drawAxes(pen, view, scene, cell) {
  const { panel, rect } = view;
  const { ctx, unit } = pen;
  const line = (ink, x0, y0, x1, y1) => {
    const sharp = (v) => Math.round(v) + 0.5;
    pen.stroke(ink, 1 / unit);
    ctx.beginPath();
    ctx.moveTo(sharp(x0), sharp(y0));
    ctx.lineTo(sharp(x1), sharp(y1));
    ctx.stroke();
  };
  const labels = new Labels(pen, cell);
  if (panel.turns) {
    const marks = linearTicks([-view.reach, view.reach], 4).filter(Boolean);
    for (const axis of [0, 1, 2]) {
      const at = (v) => view.project([0, 1, 2].map((k) => (k === axis ? v : 0)), 3);
      const [from, to] = [at(-0.92 * view.reach), at(0.92 * view.reach)];
      line("faint", from[0], from[1], to[0], to[1]);
      const [x, y] = at(marks.at(-1));
      line("muted", x, y - 3, x, y + 3);
      labels.write(tickText(marks.at(-1)), x + 9 * unit, y + 9 * unit, TICK);
    }
    return;
  }
  const bottom = rect.y + rect.h;
  const across = rect.w / (75 * unit), up = rect.h / ((panel.equal ? 75 : 50) * unit);
  for (const [tick, text] of ticksOf(view, scene, "x", across)) {
    const x = view.px(tick), y = bottom + 11 * unit, slot = rect.w / panel.x_names.length;
    if (panel.x_names.length) {
      nameLines(pen, text, slot).forEach((part, k) => pen.write(part, x, y + 13 * k * unit, { ...TICK, room: slot - 2 }));
    } else {
      line("grid", x, rect.y, x, bottom);
      labels.write(text, x, y, TICK);
    }
  }
  const room = rect.x - cell.x - (panel.y_label ? 23 : 5) * unit;
  for (const [tick, text] of panel.axes === "x" ? [] : ticksOf(view, scene, "y", up)) {
    if (!panel.y_names.length) line("grid", rect.x, view.py(tick), rect.x + rect.w, view.py(tick));
    pen.write(text, rect.x - 5 * unit, view.py(tick), { ...TICK, align: "right", room });
  }
  line("faint", rect.x, bottom, rect.x + rect.w, bottom);
  if (panel.axes !== "x") line("faint", rect.x, rect.y, rect.x, bottom);
  const label = { size: 12.5, ink: "muted" };
  pen.write(scene.say(panel.x_label), rect.x + rect.w / 2, bottom + axisMargins(pen, scene, panel, cell)[1] - 8 * unit, { ...label, room: rect.w });
  ctx.save();
  ctx.translate(cell.x + 8 * unit, rect.y + rect.h / 2);
  ctx.rotate(-Math.PI / 2);
  pen.write(scene.say(panel.y_label), 0, 0, { ...label, room: rect.h });
  ctx.restore();
}
