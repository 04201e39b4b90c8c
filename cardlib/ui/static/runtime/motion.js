// Cards slide from where they were, and new ones turn over on the way from their `data-from` place.
const SLIDE = { duration: 340, easing: "cubic-bezier(.2,.7,.3,1)" };

function centre(element, root) {
  const box = element.getBoundingClientRect();
  const origin = root.getBoundingClientRect();
  return [box.x + box.width / 2 - origin.x, box.y + box.height / 2 - origin.y];
}

// Returns a function to call after a redraw.
function watchCards(root) {
  if (!root.firstChild || matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const cards = () => [...root.querySelectorAll("[data-fly]")];
  const before = new Map(cards().map((card) => [card.dataset.fly, centre(card, root)]));
  return () => {
    let dealt = 0;
    // Everything is measured before anything moves, so the page is laid out only once.
    const journeys = cards().map((card) => {
      const known = before.get(card.dataset.fly);
      const source = card.dataset.from && root.querySelector(`[data-place="${card.dataset.from}"]`);
      return [card, known, known ?? centre(source || card, root), centre(card, root)];
    });
    for (const [card, known, [fromX, fromY], [x, y]] of journeys) {
      if (known && Math.hypot(fromX - x, fromY - y) < 2) continue;
      const start = { translate: `${fromX - x}px ${fromY - y}px`, scale: known ? "1" : "0.05 1" };
      const delay = known ? 0 : Math.min(dealt++ * 40, 300);
      card.animate([{ ...start, offset: 0 }], { ...SLIDE, delay, fill: "backwards" });
    }
  };
}
