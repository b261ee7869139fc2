// Runs before the page is drawn, so that a file chosen or dropped while the rest loads is kept.

/** @type {File[]} */
const waiting = [];
/** @type {(files: File[]) => void} */
let receive = (files) => { waiting.push(...files); };

document.addEventListener('change', ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.files)) return;
  receive([...target.files]);
  target.value = ''; // So that the same file can be chosen again once it has changed.
});

for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
  // Captured, or the editor would paste a dropped file's text.
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    document.documentElement.classList.toggle('dragging', type === 'dragover');
    if (type === 'drop') receive([...event.dataTransfer.files]);
  }, { capture: true });
}

document.addEventListener('DOMContentLoaded', async () => {
  try {
    const { start } = await import('./app.js');
    receive = await start();
    receive(waiting);
  } catch (error) {
    const textContent = `The playground could not start (${error}). Reload the page to try again.`;
    Object.assign(document.querySelector('#status') ?? {}, { className: 'bad', textContent });
  }
});
