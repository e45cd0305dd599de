// Reads the bytes that pages/kit/encode.py writes.

const TYPES = { uint8: Uint8Array, uint16: Uint16Array, float32: Float32Array };

function unpack(bytes) {
  const { buffer } = new Uint8Array(bytes); // a copy, which starts on a multiple of four
  const size = new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, size)));
  return { ...header, buffer, body: 4 + size };
}

/** A cue, with the frame of a typed value and the probe's film that it may carry. */
function withParts(cue) {
  let start = cue.body;
  [cue.extra, cue.overlay] = cue.sizes.map((size) => {
    start += size;
    return size ? unpack(new Uint8Array(cue.buffer, start - size, size)) : null;
  });
  return cue;
}

/** One stop of one film. */
class Frame {
  constructor(film, stop) {
    Object.assign(this, { film, stop });
  }

  static at(film, value) {
    const stop = film?.stops.indexOf(value) ?? -1;
    return stop < 0 ? null : new Frame(film, stop);
  }

  /** A value that is fixed, or listed for each stop. */
  pick(value) {
    return Array.isArray(value) ? value[this.stop] : value;
  }

  shape(data) {
    return (data.terms?.[0] ?? data).shape;
  }

  /** The numbers of an array at this stop, flat. The last answer is kept on the array. */
  read(data) {
    const stop = data.terms || data.moves ? this.stop : 0;
    if (data.heldAt === stop) return data.held;
    const count = this.shape(data).reduce((a, b) => a * b, 1);
    const out = (data.held ??= new Float32Array(count));
    if (data.terms) {
      out.fill(0);
      data.terms.forEach((term, k) => {
        const weight = data.weights[stop][k];
        if (!weight) return;
        const values = this.read(term);
        for (let i = 0; i < count; i++) out[i] += weight * values[i];
      });
    } else {
      const Type = TYPES[data.type];
      const start = this.film.body + data.start + stop * count * Type.BYTES_PER_ELEMENT;
      const stored = new Type(this.film.buffer, start, count);
      if (data.step) {
        const low = data.low[stop], step = data.step[stop];
        for (let i = 0; i < count; i++) out[i] = stored[i] === 65535 ? NaN : low + step * stored[i];
      } else out.set(stored);
    }
    data.heldAt = stop;
    return out;
  }
}

/** Everything that one picture needs: a frame, the probe's frame over it, and the words. */
class Scene {
  constructor(frames, cue, probe, turn) {
    Object.assign(this, { frames, main: frames[0], cue, probe, turn, texts: {} });
    for (const { film, stop } of frames) {
      for (const [name, texts] of Object.entries(film.texts)) {
        this.texts[name] = cue.hide && film.secret.includes(name) ? "?" : texts[stop];
      }
    }
    this.texts.value = this.main.film.texts.value[this.main.stop];
  }

  say(key, form = "plain") {
    return (this.cue[form][key] ?? "").replace(/\{(\w+)\}/g, (_, name) => this.texts[name] ?? "…");
  }

  answer(form) {
    if (this.cue.hide) return this.cue.ui.hidden;
    const said = this.frames.map((frame) => this.say(frame.pick(frame.film.answer), form));
    return said.filter(Boolean).join(" ");
  }

  /** The layers of one panel, each with the frame that holds its numbers. */
  layers(index) {
    return this.frames.flatMap((frame) =>
      (frame.film.panels[index]?.layers ?? []).map((layer) => ({ layer, frame })),
    );
  }

  legend() {
    const entries = new Map();
    this.main.film.panels.forEach((_, index) => {
      for (const { layer, frame } of this.layers(index).filter((each) => each.layer.label)) {
        if (!entries.has(layer.label)) entries.set(layer.label, { text: this.say(layer.label), layer });
        entries.get(layer.label).shown ||= frame.pick(layer.alpha) > 0;
      }
    });
    return [...entries.values()];
  }

  /** The picture in words, for those who cannot see it. */
  description() {
    const { main } = this;
    const panels = main.film.panels.flatMap((p) => [p.title, p.caption].map((k) => main.pick(k)));
    const parts = [...panels.map((key) => this.say(key)), ...this.legend().map((e) => e.text)];
    return [this.answer("plain"), ...parts].filter(Boolean).join("; ");
  }
}
