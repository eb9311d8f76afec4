// Shows push notifications, and opens the player's page on a tap. It handles no request and caches nothing.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());

// Every push has to show something, even over an open page: Safari ends a subscription that stays silent.
worker.addEventListener("push", (event) => {
  const { title, body, tag, url, lang } = event.data.json();
  const options = { body, tag, lang, data: { url }, renotify: true, icon: "icons/192.png", badge: "icons/badge.png" };
  event.waitUntil(worker.registration.showNotification(title, options));
});

/** @param {string} path */
async function show(path) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find((page) => new URL(page.url).pathname === path);
  return open ? open.focus() : worker.clients.openWindow(path);
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data.url));
});
