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
function nearestVariant({ variants, defaults }, query) {
  const differences = (variant, names) =>
    names.filter((name) => !sameText(query[name] ?? defaults[name], variant.settings[name] ?? defaults[name]));
  const ranked = variants.map((variant, number) => {
    const moving = Object.values(variant.onStage);
    const lacking = differences(variant, Object.keys(defaults).filter((name) => !moving.includes(name)));
    const unasked = lacking.filter((name) => name in variant.fixed).length;
    const moved = differences(variant, moving).filter((name) => name in variant.settings).length;
    return { number, lacking, cost: 100 * unasked + 10 * lacking.length + moved - 0.5 * !differences(variant, moving).length };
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
