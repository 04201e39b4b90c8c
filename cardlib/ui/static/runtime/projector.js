// The desk on a projector: the whole screen, scaled up, and a presenter's keys from anywhere.
const PROJECTED = { width: 1120, height: 650 };

// Returns a function to call after each redraw.
function allowProjecting(root, act, signal) {
  const project = (on) => {
    root.classList.toggle("cl-projecting", on);
    keepPlace({ key: "projector", place: { on: Number(on) } });
    fit();
    if (on) root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  };
  const fit = () => {
    zoomTo(innerWidth > innerHeight ? Math.min(innerWidth / PROJECTED.width, innerHeight / PROJECTED.height) : 1);
    shrink();
  };
  // A tall table makes the view smaller, and it stays so, or it would jump with every move.
  const shrink = () => {
    const overflows = () => projecting() && innerWidth > innerHeight && root.scrollHeight > root.clientHeight + 1;
    for (let tries = 0; tries < 12 && overflows(); tries++) zoomTo(root.style.getPropertyValue("--zoom") * 0.97);
  };
  const zoomTo = (zoom) => root.style.setProperty("--zoom", zoom);
  const projecting = () => root.classList.contains("cl-projecting");
  root.addEventListener("click", ({ target }) => target.closest("[data-project]") && project(!projecting()));
  root.addEventListener("fullscreenchange", () => document.fullscreenElement || project(false));
  addEventListener("resize", () => projecting() && fit(), { signal });
  const onKey = (event) => {
    const command = remoteCommand(event);
    // In the page, the arrows and the letters keep their usual work.
    const forUs = projecting() || (event.key.startsWith("Page") && (root.contains(event.target) || event.target === document.body));
    const desk = root.querySelector("[data-presenter]");
    if (!command || !forUs || !desk || isBlank() || isProjectedLesson()) return;
    event.preventDefault();
    event.stopPropagation();
    if (command === "leave") project(false);
    else if (command === "whole") project(true);
    else if (command === "blank") event.repeat || blankScreen();
    else act(stepWithin(desk, command), undefined, event.repeat);
  };
  addEventListener("keydown", onKey, { capture: true, signal });
  // After a reload it fills the window. A browser gives the whole screen only to a touch.
  return () => {
    if (places.projector?.on && root.querySelector("[data-project]")) {
      delete places.projector;
      root.classList.add("cl-projecting");
      fit();
    }
    shrink();
  };
}
