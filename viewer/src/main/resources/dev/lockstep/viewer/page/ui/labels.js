/** Gives the buttons their icons, labels and tips, and fills in the help. */
import { html, make } from "./dom.js";
import { icon } from "./icons.js";
import { SHORTCUTS } from "./shortcuts.js";

export function labelControls() {
  const entries = Object.values(SHORTCUTS).flat();
  for (const button of document.querySelectorAll("button")) {
    const { action = "", icon: icons } = button.dataset;
    const [, label, key] = entries.find(([name]) => name === action) ?? [];
    if (icons !== undefined) button.prepend(...(icons || action).split(" ").map(icon));
    if (icons !== undefined && label) button.ariaLabel ??= label;
    button.title ||= key ? `${button.ariaLabel ?? label} (${key})` : (button.ariaLabel ?? "");
    if (key) button.setAttribute("aria-keyshortcuts", key === "+" ? "Plus" : key.replace("Ctrl", "Control"));
  }
  html("keys").append(
    ...Object.entries(SHORTCUTS).map(([title, group]) => {
      const rows = group.map(([, label, key]) => make("div", make("dt", make("kbd", key)), make("dd", label)));
      return make("section", make("h3", title), make("dl", ...rows));
    }),
  );
}
