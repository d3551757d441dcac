// The steps of a path that a reader has ticked as known. They are kept in this browser alone.

const storageKey = () => `known:${document.getElementById("path").dataset.domain}`;

function known() {
  try {
    return new Set(JSON.parse(localStorage.getItem(storageKey())));
  } catch {
    return new Set();
  }
}

function showTicks() {
  for (const label of document.querySelectorAll("#path .known[hidden]")) {
    label.control.checked = known().has(label.control.value);
    label.hidden = false;
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.closest(".known")) return;
  const names = known();
  names[target.checked ? "add" : "delete"](target.value);
  try {
    localStorage.setItem(storageKey(), JSON.stringify([...names]));
  } catch {
    // Where the browser keeps nothing, a tick lasts as long as the page.
  }
});

// The slider swaps the path for another.
new MutationObserver(showTicks).observe(document.querySelector("main"), { childList: true, subtree: true });
showTicks();
