// Cards in a `data-sortable` hand can be dragged, or moved with Shift and an arrow key.
const DRAG_STARTS_AT = 12;

function allowSorting(root, act) {
  const place = (card, index) => act(card.parentElement, `${card.dataset.card} ${Math.max(index, 0)}`);
  const sortableCard = ({ target }) => target.closest("[data-sortable] > .cl-card");
  let dragged = false;

  root.addEventListener("pointerdown", (down) => {
    const card = sortableCard(down);
    dragged = false;
    if (!card) return;
    const others = [...card.parentElement.children].filter((other) => other !== card);
    const dragging = new AbortController();
    const on = (type, listener) => addEventListener(type, listener, { signal: dragging.signal });
    const stop = () => {
      dragging.abort();
      card.classList.remove("cl-dragged");
      card.style.translate = "";
    };
    on("pointermove", ({ clientX }) => {
      dragged ||= Math.abs(clientX - down.clientX) > DRAG_STARTS_AT;
      card.classList.toggle("cl-dragged", dragged);
      if (dragged) card.style.translate = `${clientX - down.clientX}px -14px`;
    });
    on("pointerup", () => {
      const x = card.getBoundingClientRect().x;
      if (dragged) place(card, others.filter((other) => other.getBoundingClientRect().x < x).length);
      stop();
    });
    on("pointercancel", stop);
  });
  // The click that ends a drag must not pick the card up as well.
  root.addEventListener("click", (event) => dragged && event.detail && event.stopPropagation(), true);
  root.addEventListener("keydown", (event) => {
    const card = sortableCard(event);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (card && step && event.shiftKey) place(card, [...card.parentElement.children].indexOf(card) + step);
  });
}
