// Joins a stage to Streamlit. This component brings the film, and parcel.js brings the rest.

const mounted = new WeakMap();
const latestIn = new WeakMap(); // scenes take turns in one container, and the old stage may end last

function join(shadow, box) {
  const scene = box.closest('[class*="st-key-picture-"]')?.closest('[class*="st-key-scene-"]');
  const parcels = new Map(), ended = new AbortController();
  let wasAhead = false;
  if (scene) latestIn.set(scene, shadow);

  /** Tells the page's style sheets and scripts what the stage shows. */
  const onStatus = (status) => {
    const { ahead } = status;
    markStatus(box, status);
    if (scene && latestIn.get(scene) === shadow) markStatus(scene, status);
    if (ahead !== wasAhead) box.dispatchEvent(new CustomEvent("stage-ahead", { detail: ahead, bubbles: true, composed: true }));
    wasAhead = ahead;
  };

  const stage = mountStage(shadow, {
    onCommit: (changes) => parcels.get("film").report("commit", changes),
    onDrag: (request) => parcels.get("cue").report("drag", request),
    onStatus,
    surroundings: scene,
    fit: Boolean(getComputedStyle(shadow.host).getPropertyValue("--stage-fit")),
  });

  const take = ({ bytes, report }) => {
    const fresh = unbundle(bytes), known = parcels.get(fresh.slot);
    parcels.set(fresh.slot, { ...(fresh.name === known?.name ? known : fresh), report });
    stage.setDark(getComputedStyle(shadow.host).colorScheme === "dark");
    const cue = parcels.get("cue")?.cue;
    if (cue) stage.show(cue, [...parcels.values()].flatMap((parcel) => parcel.films));
  };
  box.addEventListener("stage-parcel", (event) => take(event.detail), { signal: ended.signal });
  box.dispatchEvent(new Event("stage-ready"));

  const end = () => {
    ended.abort();
    stage.end();
    mounted.delete(shadow);
  };
  return { take, end };
}

export default function ({ parentElement, data, setStateValue }) {
  // When another scene takes its place, Streamlit mounts the old stage there until the run has ended.
  const box = parentElement.host.closest('[class*="st-key-stagebox"]');
  if (!box) return;
  if (!mounted.has(parentElement)) mounted.set(parentElement, join(parentElement, box));
  const { take, end } = mounted.get(parentElement);
  take({ bytes: data, report: setStateValue });
  return end;
}
