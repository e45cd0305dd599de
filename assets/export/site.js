// A page of the static edition: whole, or with one part alone as a presentation or a figure.

function showSite() {
  const query = readAddress(), figure = isOn(query.figure), present = !figure && isOn(query.present);
  const go = (changes, file = "") => (location.href = (file || location.pathname) + spellQuery(changes));
  const page = {
    query,
    present,
    figure,
    offersTours: Object.keys(query).every((name) => name === "lang"),
    changed: () => writeAddress(query),
    hide(on) {
      query.hide = on ? "1" : "";
      page.changed();
      for (const part of parts.values()) if (part.showing) part.show();
    },
  };
  const elements = [...document.querySelectorAll(".part")];
  const parts = new Map(elements.map((element) => [element.dataset.name, makePart(element, page)]));
  const [main] = parts.values(), named = parts.get(query.scene) ?? (figure && parts.get(query.tab));
  page.startPresenting = (part) => go({ ...query, present: "1", scene: part === main ? "" : part.name });
  const opened = figure || present ? showAlone(page, parts, named || main, go) : showWhole(page, parts);
  opened.finally(firstPictureStands);
  typeset(document.querySelector("main"));
}

function showAlone(page, parts, first, go) {
  const { query } = page, main = document.querySelector("main"), title = main.querySelector("h1");
  const names = [...parts.keys()], beside = title.querySelector("small");
  let current, bar;
  const open = (part) => {
    current?.end();
    current = part;
    main.replaceChildren(title, part.element);
    typeset(main);
    if (bar) {
      bar.list.value = part.name;
      beside.textContent = part.name === names[0] ? "" : bar.list.selectedOptions[0].textContent;
    }
    return part.open();
  };
  const turnTo = (name) => {
    query.scene = name === names[0] ? "" : name;
    page.changed();
    open(parts.get(name));
  };
  // The main scene leads on to the next page. The other parts lead to one another.
  const walk = (by) => {
    if (!current.data || current.walk(by)) return;
    const next = current.name !== names[0] && names[names.indexOf(current.name) + by];
    if (next) turnTo(next);
    else go({ present: "1", hide: query.hide }, bar.list.dataset[by > 0 ? "after" : "before"]);
  };
  document.body.classList.add(page.figure ? "figure" : "walking");
  if (page.present) {
    setPresenting(true);
    const leave = () => go({ ...query, present: "", hide: "" });
    bar = workBar({ walk, choose: (list) => turnTo(list.value), hide: page.hide, leave });
    bar.hider.checked = isOn(query.hide);
  }
  return open(first);
}

/** Makes the tabs work, and gives the function that opens one. */
function workTabs(page, parts) {
  const tabs = document.querySelector(".tabs"), panels = [...tabs.querySelectorAll(".panel")];
  const nameIn = (panel) => panel.querySelector(".part").dataset.name;
  const select = (name) => {
    const chosen = panels.find((panel) => nameIn(panel) === name) ?? panels[0];
    const isFurther = chosen.classList.contains("further");
    for (const panel of panels) panel.hidden = panel !== chosen;
    tabs.querySelector(".pills").hidden = !isFurther;
    for (const button of tabs.querySelectorAll('[data-do="tab"]')) {
      button.setAttribute("aria-pressed", button.classList.contains("further") ? isFurther : button.value === nameIn(chosen));
    }
    return parts.get(nameIn(chosen));
  };
  for (const button of tabs.querySelectorAll('[data-do="tab"]')) {
    button.onclick = () => {
      const part = select(button.value);
      if (!part.data) part.open();
      page.query.tab = button.value;
      page.changed();
    };
  }
  return select;
}

async function showWhole(page, parts) {
  const { query } = page, [main] = parts.values(), menu = document.querySelector(".menu");
  const toggle = menu.querySelector('[data-do="menu"]');
  toggle.onclick = () => toggle.setAttribute("aria-expanded", menu.classList.toggle("open"));
  menu.querySelector('[data-do="present"]').onclick = () => page.startPresenting(main);
  for (const link of menu.querySelectorAll(".languages a")) link.onclick = () => void (link.search = spellQuery({ ...query, lang: "" }));
  const wanted = [query.at, query.scene, query.tab].map((name) => parts.get(name)).find(Boolean);
  const inTab = workTabs(page, parts)(wanted?.element.closest(".panel") ? wanted.name : query.tab);
  await main.open();
  firstPictureStands();
  for (const picture of document.querySelectorAll(".cards picture")) {
    loadJson(picture.dataset.in).then((all) => (picture.innerHTML = all[picture.dataset.of]));
  }
  const exercises = [...parts.values()].filter((part) => part instanceof Exercise);
  await Promise.all([inTab, ...exercises].map((part) => part.open()));
  if (wanted && wanted !== main) (wanted.element.closest(".tabs") ?? wanted.element).scrollIntoView();
}
