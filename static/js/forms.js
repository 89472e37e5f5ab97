// Steppers, double taps, request ids, and what to say when a request fails.
"use strict";

(() => {
  const DOUBLE_TAP_MS = 400;
  let lastSent = { at: -Infinity };
  let lastTap = null;

  // Phones reach the laptop over plain HTTP, where crypto.randomUUID does not exist.
  const newRequestId = () =>
    Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

  function step(input, by) {
    const typed = parseInt(input.value.replace(/[−–]/, "-").replace(/\s/g, ""), 10);
    const from = Number.isNaN(typed) ? parseInt(input.placeholder, 10) || 0 : typed;
    input.value = Math.min(Math.max(from + by, input.dataset.least), input.dataset.most);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (button) step(button.parentElement.querySelector("input"), Number(button.dataset.step));
  });
  // Typing replaces the number that is there.
  document.addEventListener("focusin", ({ target }) => target.matches(".stepper input") && target.select());
  document.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by || !event.target.matches(".stepper input")) return;
    event.preventDefault();
    step(event.target, by);
  });
  document.addEventListener("input", ({ target }) => target.form?.setAttribute("data-touched", ""));

  // A reply is quicker than a finger, so the second half of a double tap would land on
  // whatever has just taken the button's place: the next, dearer reroll, for one.
  document.addEventListener(
    "click",
    (event) => {
      const near = Math.hypot(event.clientX - lastSent.x, event.clientY - lastSent.y) < 30;
      if (event.detail > 1 && near && event.timeStamp - lastSent.at < DOUBLE_TAP_MS) {
        event.preventDefault();
        event.stopPropagation();
      }
      lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    },
    true,
  );
  document.addEventListener("submit", () => (lastSent = lastTap ?? lastSent), true);

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const { status, responseText } = detail.xhr;
    if (status === 0) return;
    const form = detail.requestConfig.elt;
    // Only a definite answer retires the id: after any other, trying again must be the same request.
    if (status < 500 && form.elements?.request_id) form.elements.request_id.value = newRequestId();
    if (status < 300) form.removeAttribute("data-touched");
    if (status < 400 || status === 422) return;
    const plain = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    page.toast(plain ? responseText : `The server answered with error ${status}. Try again in a moment.`, true);
    document.dispatchEvent(new Event("stale"));
  });
  // Odds that arrive after their form has closed must not land in the next one.
  document.addEventListener("htmx:beforeRequest", ({ target }) => {
    if (!target.matches("[hx-sync]")) return;
    target.addEventListener("htmx:beforeOnLoad", (event) => target.isConnected || event.preventDefault(), { once: true });
  });
  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, () =>
      page.toast("No answer from the table. Check the Wi-Fi and try again: nothing is ever counted twice.", true),
    );
  }
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!detail.elt.matches("[hx-encoding]")) detail.timeout = 15000; // an upload may take longer
  });
})();
