// A saved page, or a lesson of the static edition: one entry at a time, in the teacher's order.

function showDeck() {
  const slides = [...document.querySelectorAll("template")], main = document.querySelector("main");
  const queries = slides.map((slide) => JSON.parse(slide.dataset.query)), address = readAddress();
  const figure = isOn(address.figure);
  let present = !figure && (address.present ? isOn(address.present) : slides.length > 1);
  let place, part;

  const hide = (on) => {
    queries[place].hide = on ? "1" : "";
    bar.hider.checked = on;
    if (part.data) part.show();
  };
  const open = (number) => {
    part?.end();
    place = number;
    setPresenting(present);
    main.replaceChildren(slides[place].content.cloneNode(true));
    bar.list.selectedIndex = place;
    bar.hider.checked = isOn(queries[place].hide);
    bar.find("back").disabled = place === 0;
    if (slides.length > 1) writeAddress({ ...address, entry: place + 1 });
    const page = { query: queries[place], present, figure, several: slides.length > 1, hide, changed() {}, startPresenting: () => switchTo(true) };
    part = makePart(main.querySelector(".part"), page);
    bar.find("forward").disabled = place === slides.length - 1 && !(part instanceof Exercise);
    part.open().finally(firstPictureStands);
    typeset(main);
    scrollTo(0, 0);
  };
  const switchTo = (presenting) => {
    present = presenting;
    open(place);
  };
  // An exercise is run before the clicker leaves it.
  const walk = (by) => {
    if (by > 0 && part instanceof Exercise && part.walk(by)) return;
    if (slides[place + by]) open(place + by);
  };
  const choose = (list) => open(list.selectedIndex);
  const bar = workBar({ walk, choose, hide, present: () => switchTo(true), leave: () => switchTo(false) });
  document.body.classList.add("deck", figure ? "figure" : "walking", slides.length > 1 ? "several" : "single");
  open(Math.min(Math.max(parseInt(address.entry) || 1, 1), slides.length) - 1);
}
