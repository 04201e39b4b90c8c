// Each card is an image. Drawn in the page, its hundreds of shapes would be laid out on every redraw.
const SVG = "http://www.w3.org/2000/svg";
// While one copy is held, the browser need not read the picture again for the next.
const pictures = new Map();
let artParts;

function loadArt(definitions) {
  artParts = new DOMParser().parseFromString(definitions, "text/html");
}

function pictureUrl(symbol) {
  const needed = new Set([artParts.getElementById(symbol)]);
  for (const part of needed) {
    for (const use of part.querySelectorAll("use")) needed.add(artParts.querySelector(use.getAttribute("href")));
  }
  const box = artParts.getElementById(symbol).getAttribute("viewBox");
  const parts = [...needed].map((part) => part.outerHTML).join("");
  const file = `<svg xmlns="${SVG}" viewBox="${box}"><defs>${parts}</defs><use href="#${symbol}"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(file)}`;
}

function picture(symbol) {
  if (!pictures.has(symbol)) pictures.set(symbol, Object.assign(new Image(), { src: pictureUrl(symbol), alt: "", draggable: false }));
  return pictures.get(symbol).cloneNode();
}
