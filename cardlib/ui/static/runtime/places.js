// Where the learner is on this page: a step, the hints shown, the projector. It outlives a reload.
const PLACES = { format: "cardlib-places", version: 1 };
const PLACES_KEY = `cardlib:places:${location.pathname}${isProjectedLesson() ? "?projector" : ""}`;
const places = placesBeforeReload();

function placesBeforeReload() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(PLACES_KEY));
    if (performance.getEntriesByType("navigation")[0].type !== "navigate" && kept.version === PLACES.version) return { ...kept.places };
    sessionStorage.removeItem(PLACES_KEY);
  } catch {
    // Storage is blocked, or holds nothing that we can read.
  }
  return {};
}

function keepPlace({ key, place }) {
  // JupyterLab's kernel outlives a reload, and a cell that is run again should start afresh.
  if (document.querySelector(".jp-NotebookPanel")) return;
  try {
    const kept = JSON.parse(sessionStorage.getItem(PLACES_KEY))?.places;
    sessionStorage.setItem(PLACES_KEY, JSON.stringify({ ...PLACES, places: { ...kept, [key]: place } }));
  } catch {
    // The page works without it.
  }
}
