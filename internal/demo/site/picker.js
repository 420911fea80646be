// Asks the user for a file.

/**
 * Opens the file chooser. The click on Approve allows that for a few seconds;
 * after those, as when the page was reloaded meanwhile, the dialog asks for another click.
 * @param {HTMLDialogElement} dialog holds a button with the value "choose"
 * @param {string[]} extensions
 * @param {AbortSignal} signal
 * @returns {Promise<File>}
 */
export function pickFile(dialog, extensions, signal) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: extensions.join() });
  return new Promise((resolve, reject) => {
    const cancel = () => reject(new Error("No file was picked."));
    input.onchange = () => (input.files?.[0] ? resolve(input.files[0]) : cancel());
    input.oncancel = cancel;
    signal.addEventListener("abort", () => {
      dialog.close();
      cancel();
    });
    if (navigator.userActivation.isActive) return input.click();
    dialog.returnValue = "";
    dialog.onclose = () => (dialog.returnValue === "choose" ? input.click() : cancel());
    dialog.showModal();
  });
}
