// Between a link's settings and the variants that a part holds. A query is a plain object.

const readAddress = () => Object.fromEntries(new URLSearchParams(location.search));
const isOn = (text) => ["1", "true"].includes(text);

function spellQuery(query) {
  const text = new URLSearchParams(Object.entries(query).filter(([, value]) => value).sort()).toString();
  return text && `?${text.replaceAll("%2C", ",")}`;
}

function writeAddress(query) {
  try {
    history.replaceState(null, "", location.pathname + spellQuery(query));
  } catch {
    // A sandboxed frame keeps its address.
  }
}

const sameText = (a, b) => a === b || Number(a) === Number(b);

/** The number of the variant that is nearest to a query, and the settings that it lacks. */
function nearestVariant(variants, query) {
  const ranked = variants.map(({ settings, defaults, onStage }, number) => {
    const moving = Object.values(onStage);
    const differing = Object.keys(defaults).filter((name) => !sameText(query[name] ?? defaults[name], settings[name] ?? defaults[name]));
    const lacking = differing.filter((name) => !moving.includes(name));
    // Worst are other data, and a setting that nobody asked for. Least is a slider that has only to be moved.
    const costOf = (name) => (moving.includes(name) ? 1 : 10) * (name in settings ? 3 : 1) * (name === "data" ? 10 : 1);
    return { number, lacking, cost: differing.reduce((sum, name) => sum + costOf(name), 0) };
  });
  return ranked.reduce((best, each) => (each.cost < best.cost ? each : best));
}

/** The value, probe and turn that a query gives a variant's stage, as far as they are numbers. */
function stageSettings({ onStage }, query) {
  const settings = {};
  for (const [key, name] of Object.entries(onStage)) {
    const numbers = query[name] ? query[name].split(",").map(Number) : [NaN];
    if (numbers.every(Number.isFinite)) settings[key] = key === "value" ? numbers[0] : numbers;
  }
  return settings;
}
