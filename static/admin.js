// Show only the inputs that the chosen type uses, and keep a spare row in every small table.
function showInputsOfType() {
  for (const subform of document.querySelectorAll(".subform")) {
    const type = subform.querySelector(":scope > .input > select[name$='-type']");
    for (const input of subform.querySelectorAll(":scope > [data-types]")) {
      input.hidden = !input.dataset.types.split(" ").includes(type.value);
    }
  }
}

for (const event of ["DOMContentLoaded", "change", "formset:added"]) {
  document.addEventListener(event, showInputsOfType);
}

document.addEventListener("input", (event) => {
  const row = event.target.closest(".cells tbody tr:last-child");
  if (!row) return;
  const spare = row.cloneNode(true);
  for (const cell of spare.querySelectorAll("textarea")) cell.value = "";
  row.after(spare);
});
