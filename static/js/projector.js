// Pages through the slides, and through a long list a screen at a time. It keeps its place over redraws.

const SCREEN_MS = 8000;
const FEW_NAMES = 20;
const SLIDE_SHARE = 0.72; // Of the screen's height, below the headings.
const region = document.getElementById("live");
/** @type {{ round: string | null, slide: string | null, screen: number }} */
let place = { round: null, slide: null, screen: 0 };
let timer = 0;

const slides = () => [...region.querySelectorAll(".slide")];
/** @param {Element} list */
const stride = (list) => list.clientWidth + parseFloat(getComputedStyle(list).columnGap);

/** @param {Element} slide */
function screensIn(slide) {
  const list = slide.querySelector(".flow");
  return list ? Math.ceil((list.scrollWidth - 1) / stride(list)) : 1;
}

function show() {
  const slide = slides().find(({ id }) => id === place.slide) ?? slides()[0];
  if (!slide) return;
  for (const other of slides()) other.hidden = other !== slide;
  const list = slide.querySelector(".flow");
  list?.classList.toggle("few", list.childElementCount <= FEW_NAMES);
  place.screen = slide.id === place.slide ? Math.min(place.screen, screensIn(slide) - 1) : 0;
  place.slide = slide.id;
  if (!list) return;
  list.scrollLeft = place.screen * stride(list);
  const frame = list.getBoundingClientRect();
  const seen = [...list.querySelectorAll(":scope > *")].filter((line) => {
    const { left } = line.getBoundingClientRect();
    return left >= frame.left - 1 && left < frame.right;
  });
  const ends = new Set([seen[0], seen[seen.length - 1]].map((line) => line?.dataset.key));
  const range = screensIn(slide) > 1 ? [...ends].join("–") : "";
  slide.querySelector(".range").textContent = range;
}

function wait() {
  clearTimeout(timer);
  timer = setTimeout(advance, SCREEN_MS);
}

function advance() {
  const index = slides().findIndex(({ id }) => id === place.slide);
  if (index >= 0 && place.screen + 1 < screensIn(slides()[index])) place.screen += 1;
  else place = { ...place, slide: slides()[(index + 1) % slides().length]?.id, screen: 0 };
  show();
  wait();
}

function redrawn() {
  const { round } = region.querySelector("header").dataset;
  if (round !== place.round) {
    place = { round, slide: null, screen: 0 }; // New pairings are shown at once, from the top.
    wait();
  }
  show();
}

new MutationObserver(redrawn).observe(region, { childList: true });
const banner = document.getElementById("banner"); // A season has none.
function makeRoom() {
  document.body.style.setProperty("--room", String(1 - banner.offsetHeight / (SLIDE_SHARE * innerHeight)));
  show();
}
if (banner) new ResizeObserver(makeRoom).observe(banner);
window.addEventListener("resize", show);
document.addEventListener("keydown", ({ key }) => key === "ArrowRight" && advance());
redrawn();

/* eslint-disable podium/browser-support -- Where there is no full screen, the button stays hidden. */
const fullScreen = document.getElementById("full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen());
