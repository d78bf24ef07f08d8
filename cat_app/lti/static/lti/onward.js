// Saves a click on the pages that only pass the browser along. Both work without it.
document.querySelector("form[data-onward]")?.submit();

const link = document.querySelector("a[data-onward]");
if (link && window.top === window.self) window.location.replace(link.href);
