// Light or dark: the system's choice until the user, or the agent, makes another.

const STORAGE_KEY = "errand-demo-theme";

/** @typedef {"light" | "dark" | "auto"} Theme */

/**
 * Returns the function that sets the theme.
 * @param {(theme: Theme, dark: boolean) => void} changed is also called at once
 */
export function watchTheme(changed) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @type {Theme} */
  let theme = "auto";

  function apply() {
    document.documentElement.dataset.theme = theme;
    changed(theme, theme === "auto" ? system.matches : theme === "dark");
  }

  try {
    theme = /** @type {Theme | null} */ (localStorage.getItem(STORAGE_KEY)) ?? "auto";
  } catch {
    // Storage is blocked.
  }
  system.addEventListener("change", apply);
  apply();

  return (/** @type {Theme} */ chosen) => {
    theme = chosen;
    apply();
    try {
      localStorage.setItem(STORAGE_KEY, theme);
    } catch {
      // The choice then lasts until a reload.
    }
  };
}
