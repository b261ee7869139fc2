// Opens the first workspace, and connects the page's controls.
import { Address, recall } from './address.js';
import { built } from './built.js';
import { copy, element, find } from './dom.js';
import { exampleOf, openExample } from './examples.js';
import { FileCommands } from './file-commands.js';
import { notify } from './notice.js';
import { Session } from './session.js';
import { fromFragment } from './workspace-format.js';

const showTooLarge = () => notify('bad', 'These files are too large for a link. Remove some to share the rest.');

/** @param {FileCommands} commands */
function connectFileControls(commands) {
  const menu = find('#examples', HTMLSelectElement);
  menu.append(...built.examples.map(({ title }) => element('option', {}, title)));
  menu.addEventListener('change', () => commands.openExample(menu.selectedIndex - 1));
  find('#new-file').addEventListener('click', () => commands.create());
  find('#remove-all').addEventListener('click', () => commands.removeAll());
  find('#rename').addEventListener('click', () => commands.rename());
  find('#save-source').addEventListener('click', () => commands.save());
}

/** On a small screen, the files and options are a drawer over the editors. */
function connectDrawer() {
  const toggle = find('#drawer-toggle');
  const setOpen = (/** @type {boolean} */ isOpen) => { toggle.ariaExpanded = String(isOpen); };
  toggle.addEventListener('click', () => setOpen(toggle.ariaExpanded !== 'true'));
  for (const type of ['pointerdown', 'focusin']) find('#panes').addEventListener(type, () => setOpen(false));
  find('#examples').addEventListener('change', () => setOpen(false));
  find('#drawer').addEventListener('keydown', ({ key }) => {
    if (key !== 'Escape') return;
    setOpen(false);
    toggle.focus();
  });
}

/** @param {Address} address */
function connectHeader(address) {
  find('#version').textContent = built.version;
  find('#help-button').addEventListener('click', () => find('#help', HTMLDialogElement).showModal());
  find('#help-close').addEventListener('click', () => find('#help', HTMLDialogElement).close());
  find('#share').addEventListener('click', async () => {
    const link = await address.save();
    if (link) await copy(find('#share'), link);
    else showTooLarge();
  });
}

/** Returns the function that takes the files which the user chooses. */
export async function start() {
  const recalled = recall();
  const commands = new FileCommands(recalled?.workspace ?? openExample(0), () => session.update());
  const address = new Address(() => commands.workspace, recalled?.fragment ?? '', showTooLarge);
  const session = new Session(commands, () => {
    // The menu names an example only while that is what the editor shows.
    const { shown } = commands.workspace;
    find('#examples', HTMLSelectElement).selectedIndex = shown ? 1 + exampleOf(shown) : 0;
    address.saveSoon();
  });

  async function openFragment() {
    const { hash } = location;
    if (!hash) return;
    address.cancel();
    try {
      commands.openLink(await fromFragment(hash));
      address.fragment = hash;
    } catch (error) {
      notify('bad', /** @type {Error} */ (error).message);
    }
  }

  if (location.hash !== address.fragment) await openFragment();
  addEventListener('hashchange', () => openFragment().then(() => session.update()));
  connectFileControls(commands);
  connectDrawer();
  connectHeader(address);
  session.update();
  // A first visit keeps its short address, and a damaged link stays there to be looked at.
  address.cancel();
  return (/** @type {File[]} */ files) => commands.read(files);
}
