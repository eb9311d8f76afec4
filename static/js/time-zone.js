// A new event starts in the time zone of the organizer's browser.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of document.querySelectorAll("[data-browser-zone]")) {
  const isOffered = !(field instanceof HTMLSelectElement) || [...field.options].some(({ value }) => value === zone);
  if (isOffered) Object.assign(field, { value: zone });
}
