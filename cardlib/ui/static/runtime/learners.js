// This page's store, and the bar that says whose work it is.
const QUIET_MS = 100; // with no write, before the home page's notes are drawn again

export function isProjectedLesson() {
  return new URLSearchParams(location.search).get("projector") === "1" && Boolean(document.querySelector(".projector-bar"));
}

function siteAddress() {
  const jupyter = JSON.parse(document.querySelector("#jupyter-config-data")?.textContent ?? "{}");
  return new URL(document.body.dataset.root ?? jupyter.baseUrl ?? "/", location.href).pathname;
}

// The page's scripts and the widgets' each have a copy of this file, and share one store.
export function store() {
  return (globalThis.cardlibStore ??= isProjectedLesson() ? classStore() : ownStore());
}

export function ownStore() {
  return openStore(() => localStorage, () => sessionStorage, siteAddress());
}

// What a class does at the projector stays in this tab. It has nothing of the learner's but their pack.
function classStore() {
  const [own, shared] = [ownStore(), openStore(() => sessionStorage, () => sessionStorage, `${siteAddress()}?projector`)];
  const text = own.get(own.slot(), "pack");
  // A pack that is chosen at the projector lasts until the site's own is changed.
  if (shared.get(FIRST, "pack-of-site") !== text) for (const key of ["pack", "pack-of-site"]) shared.write({ slot: FIRST, key, text });
  return shared;
}

// The browser's own storage event reaches only other tabs. `keys` is null if any may have changed.
export function announce(keys = null, more = {}) {
  dispatchEvent(new CustomEvent("cardlib:stored", { detail: { keys, ...more } }));
}

export function chooseLearner(slot, carried = "", root = null) {
  if (slot !== store().slot()) dispatchEvent(new Event("cardlib:another-learner"));
  store().choose({ slot });
  announce(null, { carried, asker: root });
}

function drawLearners(bar, words) {
  const slot = store().slot();
  const known = store().roster();
  const all = [known.find((each) => each.slot === slot) ?? { slot }, ...known.filter((each) => each.slot !== slot)];
  const labels = all.map(({ name, number }) => (name ? `${name}${number > 1 ? ` (${number})` : ""}` : words.unnamed));
  bar.hidden = all.length < 2;
  if (bar.dataset.shows === (bar.dataset.shows = JSON.stringify([slot, labels]))) return;
  const buttons = all.map((each, n) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: labels[n], ariaPressed: String(!n) });
    button.addEventListener("click", () => n && (chooseLearner(each.slot), bar.querySelector("button").focus()));
    return button;
  });
  bar.replaceChildren(Object.assign(document.createElement("span"), { textContent: words.learning }), ...buttons);
  bar.scrollLeft = 0;
}

// Once for a page: keeps the bar, the home page's notes, and the word on a full store, up to date.
export function watchStore(lang) {
  if (document.querySelector(".cl-learners")) return;
  const words = WHO_WORDS[lang] ?? WHO_WORDS.en;
  const bar = Object.assign(document.createElement("div"), { className: "cl-learners", role: "group", ariaLabel: words.who });
  const masthead = document.querySelector(".masthead");
  // A play page is one screen, and has no row to spare.
  const beside = document.querySelector(".page.play") ? masthead?.querySelector(".brand") : masthead;
  beside ? beside.after(bar) : document.body.append(bar);
  let drawing;
  const update = ({ detail }) => {
    if (!detail.keys || detail.keys.some((key) => key.startsWith(ROSTER))) drawLearners(bar, words);
    // A file brings its thousands of keys one by one, and each drawing looks through them all.
    clearTimeout(drawing);
    if (detail.keys) drawing = setTimeout(() => drawHome(), QUIET_MS);
    else drawHome();
    document.documentElement.toggleAttribute("data-cardlib-no-storage", store().isUnsafe());
  };
  const lookAgain = (keys = null) => (store().flush(), announce(keys));
  addEventListener("cardlib:stored", update);
  addEventListener("storage", ({ key }) => lookAgain(key === null ? null : [store().keyIn(store().slot(), key)].filter(Boolean)));
  addEventListener("pageshow", ({ persisted }) => persisted && lookAgain());
  document.addEventListener("visibilitychange", () => document.hidden || lookAgain());
  lookAgain();
}
