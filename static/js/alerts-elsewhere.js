// Rings for a new place on a player's pages other than My table, and points the way there.

import { region } from "./region.js";
import { isAsked, isAsleep, recall, remember, ringForNews, SEEN_PLACE } from "./ringing.js";

const [asleep, newPlace] = ["alerts-asleep", "new-place"].map((id) => document.getElementById(id));

function sayState() {
  if (asleep.hidden === isAsleep()) tapGuard.around(() => (asleep.hidden = !isAsleep()));
}

if (isAsked()) {
  region.dataset.seenPlace = recall(SEEN_PLACE) || "unknown"; // Which has the stream send any other.
  asleep.hidden = !isAsleep();
  region.addEventListener("ringer", sayState);
  region.addEventListener("placed", ({ detail: { place } }) => {
    region.dataset.seenPlace = place.key;
    remember(SEEN_PLACE, place.key);
    const hasPlace = place.table !== null || place.bye;
    tapGuard.around(() => {
      newPlace.hidden = !hasPlace;
      if (hasPlace && !document.activeElement.matches("input, textarea")) newPlace.scrollIntoView({ block: "nearest" });
    });
    if (hasPlace) ringForNews();
  });
}
