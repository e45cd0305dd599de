// What a stage tells its host. Until the host has answered, the stage's own state leads.

const newId = () => Math.random().toString(36).slice(2);

class Outbox {
  constructor({ onCommit, onDrag }) {
    Object.assign(this, { onCommit, onDrag, unsent: {} });
  }

  /** Whether the host knows all that the reader has done. */
  get settled() {
    return !this.awaited && !Object.keys(this.unsent).length;
  }

  /** Keeps changes for the next message. */
  hold(changes) {
    Object.assign(this.unsent, changes);
  }

  send(changes = {}) {
    clearTimeout(this.delay);
    const message = { ...this.unsent, ...changes, id: newId() };
    Object.assign(this, { unsent: {}, nextDrag: null, dragging: null, awaited: this.onCommit && message.id });
    this.onCommit?.(message);
  }

  /** A held key changes a value many times a second, and the host needs only the last. */
  sendSoon(changes, wait = 120) {
    this.hold(changes);
    clearTimeout(this.delay);
    this.delay = setTimeout(() => this.send(), wait);
  }

  /** Asks for the probe's picture where no lattice has it. One request is in flight at a time. */
  drag(request) {
    this.nextDrag = request;
    if (!this.dragging) this.sendDrag();
  }

  sendDrag() {
    const request = this.nextDrag;
    Object.assign(this, { nextDrag: null, dragging: request && newId() });
    if (request) this.onDrag?.({ ...request, id: this.dragging, after: this.awaited ?? this.answered });
  }

  /** Notes which messages a cue answers. */
  receive(cue) {
    this.answered = cue.commit;
    if (cue.commit === this.awaited) this.awaited = null;
    if (cue.drag === this.dragging) this.sendDrag();
  }

  end() {
    clearTimeout(this.delay);
  }
}
