// Sets formulas with KaTeX, which is fetched only once the first picture stands.

let firstPictureStands;
const firstPicture = new Promise((resolve) => (firstPictureStands = resolve));
firstPicture.then(() => install("typeface"));

async function typeset(root) {
  if (!root.querySelector(".tex:not(.set)")) return;
  if (!typeset.ready) {
    await firstPicture;
    typeset.ready = await Promise.all([install("katex"), install("katexStyle")]);
  }
  for (const element of root.querySelectorAll(".tex:not(.set)")) {
    const displayMode = element.classList.contains("display");
    katex.render(element.textContent, element, { displayMode, throwOnError: false, strict: false });
    element.classList.add("set");
  }
}
