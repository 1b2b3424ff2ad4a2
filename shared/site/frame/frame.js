// Runs first on every page of the site. With ?embed in its address, a page leaves out the site's
// bar and sidebar, so that it fits into a course page.
document.documentElement.classList.toggle("embedded", new URLSearchParams(location.search).has("embed"));
