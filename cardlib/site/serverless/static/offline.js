// Keeps the whole course on this device, once the page is alive and the network is free.
const line = document.querySelector("[data-offline]");

async function keepCourse() {
  await navigator.serviceWorker.register(`${document.body.dataset.root}service-worker.js`);
  await navigator.serviceWorker.ready;
  line.hidden = false;
}

function whenLive(then) {
  const isLive = () => "live" in document.documentElement.dataset;
  if (isLive()) return then();
  const watch = new MutationObserver(() => isLive() && (watch.disconnect(), then()));
  watch.observe(document.documentElement, { attributeFilter: ["data-live"] });
}

// A school's plain http address has no service worker, and the site works online without one.
if (navigator.serviceWorker) whenLive(() => keepCourse().catch(() => {}));
