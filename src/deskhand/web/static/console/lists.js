// Filters that apply themselves, menus that close, and a list that keeps its place.

document.querySelector("[data-filters]")?.addEventListener("change", ({ target }) => {
  if (target.matches("select")) target.form.requestSubmit();
});

function closeMenus(but) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu === but) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

document.addEventListener("click", ({ target }) => closeMenus(target.closest("button") ? null : target.closest(".menu")));

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});

document.querySelector("#rows [aria-current]")?.scrollIntoView({ block: "nearest" });
