// Opens the parcels that pages/export/parcels.py packs. One that is not in the page is fetched.

/** Makes a function of a name answer each name only once. A failure is tried again. */
function once(make) {
  const made = new Map();
  return (name) => {
    if (!made.has(name)) {
      made.set(name, make(name));
      made.get(name).catch(() => made.delete(name));
    }
    return made.get(name);
  };
}

function addToHead(tag, properties) {
  document.head.append(Object.assign(document.createElement(tag), properties));
}

async function openParcel(name) {
  if (!window.parcels?.[name]) {
    await new Promise((onload, fail) => {
      const onerror = () => {
        document.getElementById("trouble").hidden = false;
        fail(new Error(`The parcel ${name} is missing.`));
      };
      addToHead("script", { src: `../parcels/${name}.js`, onload, onerror });
    });
  }
  const text = atob(window.parcels[name]), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

const loadText = async (name) => new TextDecoder().decode(await openParcel(name));
const loadJson = once(async (name) => JSON.parse(await loadText(name)));
const loadFilm = once(async (name) => unpack(new Uint8Array(await openParcel(name))));
const loadFilms = (names) => Promise.all(names.map(loadFilm));

/** Adds the "typeface", "katex" or "katexStyle" to the page. The page's own rules stay the last word. */
const install = once(async (what) => {
  const textContent = await loadText(JSON.parse(document.documentElement.dataset.type)[what]);
  document.head.prepend(Object.assign(document.createElement(what === "katex" ? "script" : "style"), { textContent }));
});
