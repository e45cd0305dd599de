// Keeps the teacher's own lesson in this browser. Python names each edit, so it is written once.

const LESSON_KEY = "spread-and-pull.lesson";
let writtenEdit;

export default function ({ data, setStateValue }) {
  const compare = () => {
    const stored = localStorage.getItem(LESSON_KEY);
    if (stored && stored !== data.code) setStateValue("code", stored);
  };
  try {
    if (data.edit && data.edit !== writtenEdit) localStorage.setItem(LESSON_KEY, data.code);
    writtenEdit = data.edit;
    compare();
  } catch {
    return; // The browser allows no storage, so the lesson lasts for this visit.
  }
  addEventListener("storage", compare);
  return () => removeEventListener("storage", compare);
}
