// Hands a cue, or further films, to the stage in the same box, whichever of the two is there first.

const listening = new WeakMap();

export default function ({ parentElement, data, setStateValue }) {
  const box = parentElement.host.closest('[class*="st-key-stagebox"]');
  if (!box) return; // see streamlit.js
  const detail = { bytes: data, report: setStateValue };
  const hand = () => box.dispatchEvent(new CustomEvent("stage-parcel", { detail }));
  listening.get(parentElement)?.abort();
  const ended = new AbortController();
  listening.set(parentElement, ended);
  box.addEventListener("stage-ready", hand, { signal: ended.signal });
  hand();
  return () => ended.abort();
}
