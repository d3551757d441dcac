// A reader's text size, spacing, line width and tint. They are kept in this browser and sent nowhere.
// It is no module, since a module would run only after the page had been drawn without them.
{
  const settings = document.documentElement.dataset;
  try {
    Object.assign(settings, JSON.parse(localStorage.display));
  } catch {} // Nothing was chosen, or a frame is denied storage.

  addEventListener("DOMContentLoaded", () => {
    const panel = document.querySelector("#display");
    document.querySelector("[popovertarget=display]").hidden = false;
    for (const input of panel.querySelectorAll("input")) input.checked = input.value === (settings[input.name] ?? "");
    panel.addEventListener("change", ({ target: { name, value } }) => {
      if (value) settings[name] = value;
      else delete settings[name];
      try {
        localStorage.display = JSON.stringify({ ...settings });
      } catch {}
    });
  });
}
