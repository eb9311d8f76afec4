// Nothing that acts arrives under the finger. An invisible cover lies for a moment on the spot that was
// tapped, and on any control that takes another's place. Other spots and the keyboard are never held up.
// Not a module: the cover from the last page's tap has to be there before this page is first painted.

document.documentElement.classList.add("scripted");

window.tapGuard = (() => {
  const AFTER_TAP_MS = 900;
  const AFTER_ARRIVAL_MS = 750;
  const AFTER_OWN_CHANGE_MS = 400; // For other spots. The visitor expects this change, and aims again sooner.
  const SLOWEST_ANSWER_MS = 20_000;
  const LONGEST_PRESS_MS = 2000;
  const RADIUS = { finger: 28, mouse: 12 };
  const CONTROLS = "a, button, summary, #messages .notice";
  const TARGETS = `${CONTROLS}, input[type=checkbox], input[type=radio]`;

  /** @typedef {{ left: number, top: number, width: number, height: number }} Area */

  /** @param {Area} area @param {number} ms */
  function cover({ left, top, width, height }, ms) {
    const element = document.documentElement.appendChild(document.createElement("div"));
    element.className = "tap-guard";
    // On whole pixels. Chromium rounds a tap's position, so at any other edge it and `elementsFromPoint` disagree.
    const [x, y, right, bottom] = [Math.floor(left), Math.floor(top), Math.ceil(left + width), Math.ceil(top + height)];
    Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${right - x}px`, height: `${bottom - y}px` });
    // The focus stays. A phone would also pass a tap on something with no listener to the nearest button.
    for (const name of ["mousedown", "click"]) element.addEventListener(name, (event) => event.preventDefault());
    // From when it is painted, which on a slow phone is well after now.
    requestAnimationFrame(() => setTimeout(() => element.remove(), ms));
  }

  /** @type {{ area: Area, at: number } | null} */
  let lastTap = null;

  document.addEventListener("click", ({ target, detail, clientX, clientY }) => {
    if (!detail || !target.closest(CONTROLS)) return; // A key or a script has no detail.
    const radius = matchMedia("(any-pointer: coarse)").matches ? RADIUS.finger : RADIUS.mouse;
    const area = { left: clientX - radius, top: clientY - radius, width: 2 * radius, height: 2 * radius };
    cover(area, AFTER_TAP_MS);
    lastTap = { area, at: Date.now() };
    try {
      sessionStorage.setItem("last-tap", JSON.stringify(lastTap));
    } catch {
      // Storage is denied, so the next page is not told.
    }
  }, { capture: true });

  // Whoever waits for a slow answer taps again, and the answer may arrive just before they do.
  function coverLastTap() {
    if (lastTap && Date.now() - lastTap.at < SLOWEST_ANSWER_MS) cover(lastTap.area, AFTER_ARRIVAL_MS);
    lastTap = null;
  }

  try {
    lastTap = JSON.parse(sessionStorage.getItem("last-tap"));
    sessionStorage.removeItem("last-tap");
    coverLastTap();
  } catch {
    // Storage is denied.
  }

  /** @param {number} x @param {number} y */
  const targetAt = (x, y) =>
    document.elementsFromPoint(x, y).find((element) => !element.matches(".tap-guard"))?.closest(TARGETS);

  /** @param {Element} control */
  function meaningOf(control) {
    // A panel's words may tell its state, and it is the same panel when they change.
    if (control.matches("details[id] > summary")) return control.parentElement.id;
    const own = ["href", "formaction", "name", "value", "aria-label"].map((name) => control.getAttribute(name));
    const about = control.closest("[data-about]")?.dataset.about;
    return [...own, control.closest("form")?.getAttribute("action"), about, control.textContent].join("|");
  }

  /** The controls that a finger may be on its way to. */
  function inSight() {
    return [...document.querySelectorAll(TARGETS)].flatMap((control) => {
      const { left, top, width, height } = control.getBoundingClientRect();
      const [x, y] = [left + width / 2, top + height / 2];
      return y > 0 && y < innerHeight && targetAt(x, y) === control ? [{ x, y, meaning: meaningOf(control) }] : [];
    });
  }

  /** @param {() => unknown} change @param {boolean} isAnswer */
  function coverArrivals(change, isAnswer) {
    const aims = inSight();
    change();
    const arrivals = new Set(aims.map(({ x, y, meaning }) => {
      const control = targetAt(x, y);
      return control && meaningOf(control) !== meaning ? control : null;
    }));
    const areas = [...arrivals].filter(Boolean).map((control) => control.getBoundingClientRect());
    for (const area of areas) cover(area, isAnswer ? AFTER_OWN_CHANGE_MS : AFTER_ARRIVAL_MS);
    if (isAnswer) coverLastTap();
  }

  // A control that is moved or replaced between press and release gets no click.
  /** @type {Promise<void> | null} */
  let press = null;
  let endPress = () => {};

  /** @param {Element} target */
  function beginPress(target) {
    if (press || !target.closest(`${TARGETS}, label`)) return;
    press = new Promise((resolve) => {
      const timer = setTimeout(() => endPress(), LONGEST_PRESS_MS);
      endPress = () => {
        clearTimeout(timer);
        press = null;
        resolve();
      };
    });
  }

  // A message arrives once the click has had its effect, and is not held back as a timer can be.
  const afterClick = new MessageChannel();
  afterClick.port1.onmessage = () => endPress();
  document.addEventListener("pointerdown", ({ target }) => beginPress(target), { capture: true });
  document.addEventListener("keydown", ({ key, target }) => key === " " && beginPress(target), { capture: true });
  for (const name of ["click", "pointercancel"]) document.addEventListener(name, () => afterClick.port2.postMessage(null), { capture: true });

  return {
    /** Makes a change to the page, at once or when a press is over, and covers what it puts in the place of another control. */
    async around(change, { isAnswer = false } = {}) {
      if (press) await press;
      coverArrivals(change, isAnswer);
    },
  };
})();
