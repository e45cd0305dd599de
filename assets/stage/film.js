// Reads the bytes that pages/kit/encode.py writes.

const TYPES = { uint8: Uint8Array, uint16: Uint16Array, float32: Float32Array };

/** A film's header, with the buffer that holds its arrays. */
function unpack(bytes) {
  const { buffer } = new Uint8Array(bytes); // a copy, which starts on a multiple of four
  const size = new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, size)));
  return { ...header, buffer, body: 4 + size };
}

/** What `encode.bundle` packs: some films, and a header that may hold a cue. */
function unbundle(bytes) {
  const { sizes, buffer, body, ...header } = unpack(bytes);
  let end = body;
  const films = sizes.map((size) => unpack(new Uint8Array(buffer, (end += size) - size, size)));
  return { ...header, films };
}

function nearestIndex(values, value) {
  const gaps = values.map((each) => Math.abs(each - value));
  return gaps.indexOf(Math.min(...gaps));
}

/** One stop of one film. A probe's lattice also has a frame for each of its places. */
class Frame {
  constructor(film, stop, place = 0) {
    Object.assign(this, { film, stop, place, point: film.point });
  }

  static at(film, value) {
    const stop = film?.stops.indexOf(value) ?? -1;
    return stop < 0 ? null : new Frame(film, stop);
  }

  /** In a lattice, the frame of the place that is nearest to a point. */
  near([x, y]) {
    const { lattice } = this.film;
    const column = nearestIndex(lattice.x, x), row = nearestIndex(lattice.y, y);
    const frame = new Frame(this.film, this.stop, row * lattice.x.length + column);
    frame.point = [lattice.x[column], lattice.y[row]];
    return frame;
  }

  /** A value that is fixed, or listed for each stop. */
  pick(value) {
    return Array.isArray(value) ? value[this.stop] : value;
  }

  shape(data) {
    return (data.terms?.[0] ?? data).shape;
  }

  /** The numbers of an array in this frame, flat. The last answer is kept with the array. */
  read(data) {
    const stop = data.terms || data.moves ? this.stop : 0;
    const place = data.terms || data.places ? this.place : 0;
    const version = `${stop} ${place}`;
    if (data.version === version) return data.held;
    const count = this.shape(data).reduce((a, b) => a * b, 1);
    const out = (data.held ??= new Float32Array(count));
    if (data.terms) {
      const weights = data.weights.places ? this.read(data.weights) : data.weights[stop];
      out.fill(0);
      data.terms.forEach((term, k) => {
        const weight = weights[k];
        if (!weight) return;
        const values = this.read(term);
        for (let i = 0; i < count; i++) out[i] += weight * values[i];
      });
    } else {
      const Type = TYPES[data.type], row = stop * (data.places ?? 1) + place;
      const start = this.film.body + data.start + row * count * Type.BYTES_PER_ELEMENT;
      const stored = new Type(this.film.buffer, start, count);
      if (data.step) {
        const low = data.low[stop], step = data.step[stop];
        for (let i = 0; i < count; i++) out[i] = stored[i] === 65535 ? NaN : low + step * stored[i];
      } else out.set(stored);
    }
    data.version = version;
    return out;
  }

  /** The read-outs as they are written, by name. */
  texts() {
    const { texts, lattice } = this.film;
    const written = Object.entries(texts).map(([name, each]) => [name, each[this.stop]]);
    const rounded = Object.entries(lattice?.readouts ?? {}).map(([name, { data, column, decimals }]) => {
      const text = this.read(data)[column].toFixed(decimals);
      return [name, text.replace("-", Number(text) ? "−" : "")];
    });
    return Object.fromEntries([...written, ...rounded]);
  }
}

/** The frame of a cue's film at a value, which may be a typed one. */
function mainFrame(cue, films, value) {
  return Frame.at(films.get(cue.film), value) ?? Frame.at(films.get(cue.typed_frame), value);
}

/** The probe's frame: an exact one if there is one for this point, or else the lattice's nearest. */
function probeFrame(cue, films, value, point) {
  if (!point) return null;
  const exact = cue.probe_films.map((name) => Frame.at(films.get(name), value)).filter(Boolean);
  const lattices = [...films.values()].filter((film) => film.lattice?.of === cue.film);
  return (
    exact.find((frame) => String(frame.point) === String(point)) ??
    lattices.map((film) => Frame.at(film, value)).find(Boolean)?.near(point) ??
    exact[0]
  );
}
