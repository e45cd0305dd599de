// The address bar. Python never writes `st.query_params`, because Streamlit makes a history entry
// of every write. The query is replaced here instead.

/** The path at which the app is served, ending in a slash, and the page that the address names. */
function whereWeAre(pages) {
  const last = location.pathname.split("/").at(-1);
  if (pages.includes(last)) return { root: location.pathname.slice(0, -last.length), page: last };
  return { root: location.pathname.replace(/\/?$/, "/"), page: "home" };
}

function showQuery({ page, pages, query }) {
  const search = query && `?${query}`;
  if (whereWeAre(pages).page !== page || location.search === search) return;
  history.replaceState(history.state, "", location.pathname + search);
  // Streamlit's own message, by which a host that frames the app keeps its address bar current.
  if (parent !== window) parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
}

/**
 * A lost connection may end in a new session, which starts from the query that Streamlit last read.
 * `popstate` makes it read the address bar. The new session ignores controls until it has run once.
 */
function outliveConnection(rerun, signal) {
  const app = document.querySelector("[data-test-connection-state]");
  const watcher = new MutationObserver(([{ oldValue }]) => {
    if (app.dataset.testConnectionState === "CONNECTED") rerun();
    else if (oldValue === "CONNECTED") dispatchEvent(new PopStateEvent("popstate"));
  });
  watcher.observe(app, { attributeFilter: ["data-test-connection-state"], attributeOldValue: true });
  signal.addEventListener("abort", () => watcher.disconnect());
}

/** Streamlit stores the theme under the path that was loaded. Every page should have that theme. */
function shareTheme(pages) {
  const key = (path) => `stActiveTheme-${path}-v2`;
  const { root } = whereWeAre(pages);
  const paths = [root, root.slice(0, -1), ...pages.map((page) => root + page)];
  try {
    const loaded = new URL(performance.getEntriesByType("navigation")[0].name).pathname;
    const theme = localStorage.getItem(key(loaded));
    if (theme) for (const path of paths) localStorage.setItem(key(path), theme);
  } catch {
    // The browser allows no storage, so Streamlit keeps no theme either.
  }
}
