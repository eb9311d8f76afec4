// The switch for push notifications. A phone that had them on has them on in its next event too.
/* eslint-disable podium/browser-support -- `start` checks for push before anything uses it. */

import { timeLimit } from "./requests.js";

const PATIENCE_MS = 20_000;
const WANTED = "push-wanted";

const control = document.querySelector("#push");
const problem = control?.querySelector("[role=alert]");
const declined = `push-declined ${control?.dataset.url}`;

class Refusal extends Error {}

/** @param {string} state @param {string} [error] */
function show(state, error = "") {
  tapGuard.around(() => {
    for (const part of control.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== state;
    problem.textContent = error;
    problem.hidden = !error;
  });
}

/** @param {string} url @param {Record<string, string>} [values] Posted, if there are any. */
async function ask(url, values) {
  const token = /** @type {HTMLInputElement} */ (document.querySelector("[name=csrfmiddlewaretoken]")).value;
  const post = values && { method: "POST", body: new URLSearchParams(values), headers: { "X-CSRFToken": token } };
  const answer = await (await fetch(url, { ...post, signal: timeLimit(PATIENCE_MS) })).json();
  if (answer.refusal) throw new Refusal(answer.refusal);
  return answer;
}

async function heldSubscription() {
  const registration = await navigator.serviceWorker.getRegistration("/");
  return registration?.pushManager.getSubscription();
}

/** @param {PushSubscription} [subscription] @returns {Promise<{ key: string, on: boolean, current: boolean }>} */
async function stateOf(subscription) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(subscription?.endpoint));
  const digest = [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return ask(`${control.dataset.stateUrl}?digest=${digest}`);
}

/** @param {string} key The server's, in base64url. */
async function subscribe(key) {
  const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  await navigator.serviceWorker.register(control.dataset.worker, { scope: "/" });
  const { pushManager } = await navigator.serviceWorker.ready;
  const held = await pushManager.getSubscription();
  // One made for another key, as after the server was set up anew, would stand in the way.
  if (held && String(new Uint8Array(held.options.applicationServerKey)) !== String(bytes)) await held.unsubscribe();
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes })).toJSON();
  await ask(control.dataset.url, { endpoint, ...keys });
}

async function turnOn() {
  // Before anything else is awaited, since Safari asks only during the tap.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return permission === "denied" ? "denied" : "off";
  await subscribe((await stateOf()).key);
  localStorage.setItem(WANTED, "yes");
  localStorage.removeItem(declined);
  return "on";
}

// The browser's own subscription stays, since another event may be using it.
async function turnOff() {
  await ask(control.dataset.url, { endpoint: (await heldSubscription())?.endpoint ?? "", off: "yes" });
  localStorage.removeItem(WANTED);
  localStorage.setItem(declined, "yes");
  return "off";
}

async function resume() {
  if (Notification.permission !== "granted") return Notification.permission === "denied" ? "denied" : "off";
  const { key, on, current } = await stateOf(await heldSubscription());
  if (!on && (!localStorage.getItem(WANTED) || localStorage.getItem(declined))) return "off";
  if (!current) await subscribe(key);
  return "on";
}

/** @param {() => Promise<string>} step Gives the state that it leads to. @param {string} otherwise */
async function attempt(step, otherwise) {
  const buttons = control.querySelectorAll("button");
  for (const button of buttons) button.disabled = true;
  try {
    show(await step());
  } catch (error) {
    show(otherwise, error instanceof Refusal ? error.message : control.dataset.failed);
  }
  for (const button of buttons) button.disabled = false;
}

function start() {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  control.querySelector("[data-installed]").hidden = !isInstalled;
  if (!("PushManager" in window && "Notification" in window && "serviceWorker" in navigator)) {
    // Only Apple's browsers have `standalone`.
    show("standalone" in navigator && !isInstalled ? "install" : "unsupported");
    return;
  }
  control.querySelector("[value=on]").addEventListener("click", () => attempt(turnOn, "off"));
  control.querySelector("[value=off]").addEventListener("click", () => attempt(turnOff, "on"));
  attempt(resume, "off");
}

if (control) start();
