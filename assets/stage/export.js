// Ways out: a slide, a video of the film, and the read-outs as a table.

const SLIDE = { w: 960, h: 540, scale: 2 };
const VIDEO_TYPE = ["video/mp4;codecs=avc1", "video/webm", "video/mp4"].find(
  (type) => HTMLCanvasElement.prototype.captureStream && window.MediaRecorder?.isTypeSupported(type),
);

function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function slideCanvas() {
  const size = { width: SLIDE.w * SLIDE.scale, height: SLIDE.h * SLIDE.scale };
  return Object.assign(document.createElement("canvas"), size);
}

function paintSlide(canvas, element, scenes) {
  const pen = Object.assign(new Pen(canvas.getContext("2d"), element), { unit: 1.1 });
  const live = scenes.at(-1), { slider } = live.cue;
  pen.ctx.setTransform(SLIDE.scale, 0, 0, SLIDE.scale, 0, 0);
  pen.stroke("paper", 1);
  pen.ctx.fillRect(0, 0, SLIDE.w, SLIDE.h);
  pen.wrap(live.answer("plain"), SLIDE.w - 190, 15).forEach((line, k) => {
    pen.write(line, 24, 24 + 21 * k, { size: 15, align: "left" });
  });
  const corner = { size: 17, bold: true, align: "right", room: 130 };
  if (slider) pen.write(`${slider.symbol} = ${live.texts.value}`, SLIDE.w - 24, 24, corner);
  paint(pen, scenes, { x: 24, y: 84, w: SLIDE.w - 48, h: SLIDE.h - 96 });
}

/** A heading as a cell that a spreadsheet shows as text, whatever it holds. */
function csvText(text) {
  const inert = text.replace(/^[=+\-@]/, "'$&");
  return /[",\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const EXPORTS = {
  png(stage) {
    const canvas = slideCanvas();
    paintSlide(canvas, stage.root, stage.scenes());
    canvas.toBlob((blob) => download(blob, `${stage.cue.stage}.png`));
  },

  async video(stage) {
    const canvas = slideCanvas();
    const file = stage.cue.stage;
    const frames = stage.film.stops.map((value) => stage.scenes(value));
    paintSlide(canvas, stage.root, frames[0]);
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: VIDEO_TYPE, videoBitsPerSecond: 12e6 });
    const chunks = [];
    recorder.ondataavailable = (event) => chunks.push(event.data);
    const stopped = new Promise((onstop, onerror) => Object.assign(recorder, { onstop, onerror }));
    recorder.start();
    for (const scenes of [...frames, ...Array(5).fill(frames.at(-1))]) { // rest on the last stop
      paintSlide(canvas, stage.root, scenes);
      await new Promise((resolve) => setTimeout(resolve, stage.slider.pace()));
    }
    recorder.stop();
    await stopped;
    download(new Blob(chunks, { type: VIDEO_TYPE }), `${file}.${VIDEO_TYPE.includes("mp4") ? "mp4" : "webm"}`);
  },

  csv(stage) {
    const { cue, film } = stage;
    const numbers = (value) => {
      const { frames } = stage.scene(value);
      const pairs = frames.flatMap(({ film, stop }) => Object.entries(film.numbers).map(([name, each]) => [name, each[stop]]));
      return Object.fromEntries(pairs.filter(([, number]) => number !== "nan"));
    };
    const values = [...new Set([...film.stops, stage.shownValue()])].sort((a, b) => a - b);
    const table = [
      [cue.slider?.label, ...Object.values(cue.headings)].map((text) => text && csvText(text)),
      ...values.map((value) => {
        const row = numbers(value);
        return [value, ...Object.keys(cue.headings).map((name) => row[name])];
      }),
    ];
    const lines = table.map((row) => row.slice(cue.slider ? 0 : 1).join(",") + "\r\n");
    download(new Blob(["\ufeff", ...lines], { type: "text/csv" }), `${cue.stage}.csv`); // Excel needs the BOM
  },
};
