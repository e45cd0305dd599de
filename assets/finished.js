// Tells the home page which tours this browser has finished. Only the browser keeps that.

const TOUR_KEY = "spread-and-pull.tour.";

function finishedTours() {
  try {
    const names = Object.keys(localStorage).filter((key) => key.startsWith(TOUR_KEY) && localStorage[key] === "finished");
    return names.map((key) => key.slice(TOUR_KEY.length)).sort();
  } catch {
    return []; // a browser may forbid storage
  }
}

export default function ({ data, setStateValue }) {
  const finished = finishedTours();
  if (finished.join() !== data.known.join()) setStateValue("tours", finished);
}
