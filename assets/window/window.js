// Joins the other scripts of this folder to Python. It runs whenever the data or the theme changes.

let listeners, hadDialog;

export default function ({ parentElement, data, setStateValue }) {
  const page = document.documentElement; // writing `lang` restyles everything, even with no change
  if (page.lang !== data.language || page.translate) Object.assign(page, { lang: data.language, translate: false });
  page.classList.toggle("framed", parent !== window);
  page.classList.toggle("insecure", !isSecureContext);
  showQuery(data);
  if (data.scrollTo) scrollToSlot(data.scrollTo);
  if (data.dialog && !hadDialog) dispatchEvent(new Event("stage-commit")); // a link or a lesson needs what is on show
  hadDialog = data.dialog;
  if (data.present && parent !== window) focus(); // a frame gets no keys until it has the focus

  /** Reports what differs from Python's idea of the window. With `again`, it forces a run. */
  const report = (again) => {
    const dark = getComputedStyle(parentElement.host).colorScheme === "dark";
    const seen = { dark, height: data.present ? innerHeight : data.height, secure: isSecureContext };
    if (dark !== data.dark) shareTheme(data.pages);
    if (again || Object.keys(seen).some((name) => seen[name] !== data[name])) setStateValue("seen", { ...seen, again });
  };
  report();

  listeners?.abort();
  const own = (listeners = new AbortController());
  const listen = (type, act) => addEventListener(type, act, { signal: own.signal, capture: true });
  outliveConnection(() => report(Date.now()), own.signal);
  let resting;
  listen("resize", () => {
    clearTimeout(resting);
    resting = setTimeout(report, 300);
  });
  listen("pagehide", () => shareTheme(data.pages));
  listen("click", closeSidebarAfterChoice);
  if (data.present) listen("keydown", onPresenterKey);
  return () => own.abort();
}
