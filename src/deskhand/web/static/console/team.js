// A page that shows a secret is the answer to a form. Reloading it must not send that form again.
const { staff } = document.querySelector("[data-staff]").dataset;
history.replaceState(null, "", `${staff}/team`);

// These forms are sent by the browser itself, so console.js neither asks first nor stops a second click.
for (const form of document.querySelectorAll("form[data-plain]")) {
  form.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm;
    if (form.isBusy || (question && !confirm(question))) event.preventDefault();
    else form.isBusy = true;
  });
  addEventListener("pageshow", () => (form.isBusy = false));
}

const copy = document.getElementById("copy");
if (copy && navigator.clipboard) {
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById("secret").textContent);
    copy.textContent = "Copied";
  });
}
