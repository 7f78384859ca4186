// Only in a site: keep its storage, work offline, and move to a later version once it has been fetched.

import { PATH } from "./address.js";

// Firefox puts this to the player as a question, so it waits until they have used the page.
addEventListener("click", () => navigator.storage?.persist?.().catch(() => {}), { once: true });

if (navigator.serviceWorker && location.protocol !== "file:") {
  const workers = navigator.serviceWorker;
  let isInstalled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (isInstalled) location.reload(); // Every tap is saved, so nothing is lost.
    isInstalled = true;
  });
  const lookForUpdate = () =>
    workers
      .register(new URL("service-worker.js", location.origin + PATH).href)
      .then((registration) => registration.update())
      .catch(() => {}); // Offline: the stored version carries on.
  lookForUpdate();
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
}
