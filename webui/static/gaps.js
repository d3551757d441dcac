const buttons = document.getElementById("tick");
if (buttons) {
  buttons.hidden = false;
  buttons.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    for (const box of document.querySelectorAll(".gaps input")) box.checked = target.value === "all";
  });
}
