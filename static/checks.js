// Keeps a strand's tick in step with its skills' ticks. Without it, the server does the same.
for (const strand of document.querySelectorAll("#ticks .map-strand")) {
  const [whole, ...skills] = strand.querySelectorAll("input");
  const show = () => {
    whole.checked = skills.every((each) => each.checked);
    whole.indeterminate = !whole.checked && skills.some((each) => each.checked);
  };
  strand.addEventListener("change", (event) => {
    if (event.target === whole) for (const each of skills) each.checked = whole.checked;
    show();
  });
  show();
}
