// A new event starts in the time zone of the organizer's browser.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of document.querySelectorAll("[data-browser-zone]")) {
  if (!field.options || [...field.options].some((option) => option.value === zone)) field.value = zone;
}
