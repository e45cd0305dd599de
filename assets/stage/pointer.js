// Mouse, pen, touch and keys on the picture: dragging the probe, turning a solid, drawing.

const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function turned([yaw, pitch], dx, dy) {
  const angles = [(yaw + dx / 110) % (2 * Math.PI), Math.min(1.57, Math.max(-1.57, pitch + dy / 110))];
  return angles.map((angle) => Number(angle.toFixed(3)));
}

/** What a press at (x, y) begins, as a pair of functions, or nothing. */
function beginGesture(stage, event, [x, y]) {
  const view = stage.views.find((each) => each.contains(x, y));
  const onHandle = event.target === stage.el.handle;
  const home = stage.probeView();
  // A finger on the bare picture scrolls the page, so by touch only the handle moves the probe.
  const onPlane = view && view === home && !view.panel.turns && event.pointerType !== "touch";
  if (home && (onHandle || onPlane)) {
    return {
      probes: true,
      move: (px, py) => stage.dragProbe(home.locate(px, py, stage.probe)),
      end: () => stage.outbox.send({ probe: stage.probe }),
    };
  }
  if (view?.panel.draws) {
    stage.stroke = [];
    return {
      move(px, py) {
        stage.stroke.push(view.locate(px, py));
        stage.redraw();
      },
      end: () => stage.outbox.send({ stroke: stage.stroke }),
    };
  }
  if (view?.panel.turns) {
    const start = stage.turn;
    return {
      move(px, py) {
        stage.turn = turned(start, px - x, py - y);
        stage.redraw();
      },
      end: () => stage.outbox.send({ turn: stage.turn }),
    };
  }
}

function listenToPointer(stage) {
  const { picture, canvas, handle } = stage.el;
  const place = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  picture.onpointerdown = (event) => {
    if (event.button || stage.gesture || !stage.cue) return;
    stage.gesture = beginGesture(stage, event, place(event));
    if (!stage.gesture) return;
    picture.setPointerCapture(event.pointerId);
    if (event.target !== handle) stage.gesture.move(...place(event));
  };
  picture.onpointermove = (event) => {
    if (stage.gesture) return stage.gesture.move(...place(event));
    const view = stage.views.find((each) => each.contains(...place(event)));
    const aims = view?.panel.draws || (view && view === stage.probeView());
    canvas.style.cursor = view?.panel.turns ? "grab" : aims ? "crosshair" : "";
  };
  picture.onpointerup = picture.onpointercancel = () => {
    const { gesture } = stage;
    stage.gesture = null;
    gesture?.end();
    stage.redraw();
  };
  const onArrows = (element, act) => {
    element.onkeydown = (event) => {
      if (!ARROW_KEYS[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      act(...ARROW_KEYS[event.key].map((step) => step * (event.shiftKey ? 30 : 8)));
    };
  };
  onArrows(handle, (dx, dy) => {
    const view = stage.probeView(), [x, y] = view.project(stage.probe, stage.probe.length);
    stage.dragProbe(view.locate(x + dx, y + dy, stage.probe));
    stage.outbox.sendSoon({ probe: stage.probe });
  });
  onArrows(stage.el.turner, (dx, dy) => {
    stage.turn = turned(stage.turn, dx, dy);
    stage.redraw();
    stage.outbox.sendSoon({ turn: stage.turn });
  });
}
