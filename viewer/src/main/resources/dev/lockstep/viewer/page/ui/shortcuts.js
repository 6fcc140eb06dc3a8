/** Every action's name and keys. The key handler, the buttons' labels and the help are all made from this table. */

/**
 * The groups of the help. Each entry has an action, its label, and its keys.
 * @type {Record<string, [string, string, ...string[]][]>}
 */
export const SHORTCUTS = {
  Playing: [
    ["run", "Pause or play", "Space"],
    ["step", "Step", "."],
    ["back", "Step back", ","],
    ["goto", "Go to a generation, or set the step", "j"],
    ["faster", "Faster", "+", "="],
    ["slower", "Slower", "-"],
    ["reset", "Back to the start", "r"],
    ["new", "New soup or seed", "n"],
    ["device", "Switch between CPU and GPU", "g"],
  ],
  Looking: [
    ["in", "Zoom in", "]"],
    ["out", "Zoom out", "["],
    ["fit", "Fit", "f"],
    ["fit-selection", "Fit the selection", "Shift+F"],
    ["colours", "Next colours", "c"],
    ["grid-lines", "Grid lines", "Shift+L"],
    ["identify", "Identify", "Shift+I", "F6"],
    ["plot", "Plot the population", "Shift+P"],
    ["comments", "Comments", "i"],
  ],
  Drawing: [
    ["pan", "Pan", "v"],
    ["draw", "Draw", "d"],
    ["erase", "Erase", "e"],
    ["line", "Line", "l"],
    ["select", "Select", "s"],
    ["act", "Use the tool, or put down", "Enter"],
    ["flip", "Flip the middle cell", "x"],
    ["next-state", "Next state", "}"],
    ["previous-state", "Previous state", "{"],
    ["undo", "Undo", "z", "Ctrl+Z"],
    ["redo", "Redo", "Shift+Z", "Ctrl+Shift+Z", "Ctrl+Y"],
  ],
  Files: [
    ["empty", "Empty plane", "Shift+N"],
    ["menu", "Library", "m"],
    ["open-clipboard", "Open the clipboard, or paste it while editing", "Ctrl+V"],
    ["download", "Download", "Ctrl+S"],
    ["help", "Help", "?"],
    ["escape", "Cancel, close or quit", "Escape"],
  ],
  "The selection and the paste": [
    ["select-all", "Select all", "a", "Ctrl+A"],
    ["shrink", "Shrink the selection", "Shift+S"],
    ["deselect", "Remove the selection", "k"],
    ["cut", "Cut", "Ctrl+X"],
    ["copy", "Copy", "Ctrl+C"],
    ["paste", "Paste", "p"],
    ["move", "Move", "t"],
    ["clear", "Clear", "Delete", "Backspace"],
    ["clear-outside", "Clear outside", "Shift+Delete", "Shift+Backspace"],
    ["fill", "Fill at random", "%"],
    ["clockwise", "Turn clockwise", ">"],
    ["anticlockwise", "Turn anticlockwise", "<"],
    ["left-right", "Flip left to right", "Shift+X"],
    ["top-bottom", "Flip top to bottom", "y", "Shift+Y"],
    ["paste-mode", "Paste by or, xor or copy", "Shift+M"],
    ["save-selection", "Download the selection", "w"],
  ],
};

/** The browser turns these keys into clipboard events, which are the only sure way to reach the clipboard. */
export const CLIPBOARD_KEYS = new Set(["Ctrl+X", "Ctrl+C", "Ctrl+V"]);

/** These actions repeat while their key is held down. Any other would flicker, or dismiss the dialog that it opened. */
export const REPEATING = /^(step|back|faster|slower|in|out|undo|redo|(Shift\+)?Arrow.*)$/;
