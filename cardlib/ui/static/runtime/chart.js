// A touch on a chart moves its slider to the nearest place that has a reading.
function readChart(event) {
  const slider = event.target.closest?.(".cl-graph-area")?.querySelector("input");
  if (!slider || (event.type === "pointermove" && !event.buttons)) return;
  const { left, width } = slider.getBoundingClientRect();
  const distances = slider.dataset.places.split(" ").map((place) => Math.abs(left + place * width - event.clientX));
  const nearest = String(distances.indexOf(Math.min(...distances)));
  if (event.type === "pointermove" && nearest === slider.value) return;
  slider.value = nearest;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  if (event.type === "click") slider.focus({ preventScroll: true });
}
addEventListener("click", readChart);
addEventListener("pointermove", readChart);
