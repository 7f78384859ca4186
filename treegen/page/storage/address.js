// Some hosts serve a site's folder at /wordle with no redirect to /wordle/. Its files would then be
// looked for one folder up, so the page mends its address. It loads nothing, since a host may
// redirect the other way.

function mendAddress() {
  const { pathname, search, hash } = location;
  const isSite = document.querySelector("link[rel=manifest]") !== null;
  if (!isSite || /(\/|\/index|\.html?)$/.test(pathname)) return "";
  history.replaceState(history.state, "", `${pathname}/${search}${hash}`);
  for (const link of document.querySelectorAll("link"))
    link.href = new URL(link.getAttribute("href") ?? "", location.href).href;
  return pathname;
}

/** The path at which the page was opened, if that has been mended. */
export const UNMENDED_PATH = mendAddress();
export const PATH = location.pathname;
