// Loaded before each page of the gallery. Each check returns the faults that it finds, in words.

// A page whose stream fails would soon say so, and change under the checks.
window.EventSource = class extends EventTarget { close() {} };

const CONTROLS = "a[href], button, input, select, textarea, summary";
const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
const excerpt = (element) => element?.outerHTML.slice(0, 120);

function unfold() {
  for (const panel of document.querySelectorAll("details")) panel.open = true;
}

async function seriousFindings(options) {
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id} at ${nodes[0].html.slice(0, 120)}`);
}

// A phone widens its viewport to hold what overflows, so the width is given.
function sidewaysScrolling(width) {
  if (document.documentElement.scrollWidth <= width) return [];
  const sticksOut = (element) => element.getBoundingClientRect().left + element.scrollWidth > width;
  return [`scrolls sideways at ${excerpt(shown("body *").findLast(sticksOut))}`];
}

function keyboardFaults() {
  const hidesFocus = (control) => {
    control.focus({ preventScroll: true });
    return control.tabIndex < 0 || !control.matches(":focus") || getComputedStyle(control).outlineStyle === "none";
  };
  const needsPointer = (element) => ["pointer", "grab"].includes(getComputedStyle(element).cursor)
    && !element.closest(CONTROLS) && !element.closest("label")?.control;
  return [
    ...shown(`:is(${CONTROLS}):not(:disabled)`).filter(hidesFocus).map((each) => `no visible focus on ${excerpt(each)}`),
    // Escape dismisses messages.
    ...shown("body :not(#messages *)").filter(needsPointer).map((each) => `only a pointer can use ${excerpt(each)}`),
  ];
}

window.checks = { unfold, seriousFindings, sidewaysScrolling, keyboardFaults };
