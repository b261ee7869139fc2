// The messages of a translation, and the status that sums them up.
/** @import { Argument } from './arguments.js' */
/** @import { Verdict } from './device-check.js' */
/** @import { Outcome, Problem } from './worker.js' */
import { formatLine, groupWords } from './arguments.js';
import { built } from './built.js';
import { button, counted, element, find, setText } from './dom.js';

/**
 * @typedef {object} ProblemActions
 * @property {(problem: Problem) => { text: string, go?: () => void }} place
 * @property {(fix: Argument[]) => void} apply
 * @property {() => void} retry
 */

/** @param {string} tone @param {string} code @param {string} message @param {(Node | string)[]} extras */
const entry = (tone, code, message, ...extras) =>
  element('li', { className: tone }, element('b', {}, code), element('p', {}, message), element('div', {}, ...extras));

/** @param {Problem} problem @param {ProblemActions} actions */
function problemEntry(problem, actions) {
  const { severity, code, message, guess } = problem;
  const { text, go } = actions.place(problem);
  const fix = groupWords(problem.fix ?? []);
  // A message may name an approximation beside an exact fix.
  const allowed = Object.keys(built.approximations).find((name) => code !== 'usage' && message.includes(`--allow ${name}`));
  const fixes = [fix, allowed && fix[0]?.name !== '--allow' ? [{ name: '--allow', value: allowed }] : []].filter(({ length }) => length);
  return entry(severity === 'error' ? 'bad' : 'caution', `${severity} · ${code}`, message,
    ...fixes.map((each) => button(`Apply ${formatLine(each)}`, () => actions.apply(each), { className: each === fix ? 'primary' : '' })),
    code === 'stopped' ? button('Try again', actions.retry, { className: 'primary' }) : '',
    go ? button(text, go, { className: 'place' }) : text && element('small', {}, text),
    fix.length && guess ? element('small', {}, 'The value is a guess: check it against your application.') : '',
    allowed ? element('small', {}, `With --allow ${allowed}: ${built.approximations[allowed]}.`) : '');
}

/** @param {Outcome} outcome */
const approximationsOf = ({ modules }) => [...new Set(modules.flatMap(({ reflection }) => reflection?.approximations ?? []))];

/** "Exact" stands alone only when nothing qualifies it. @param {Outcome} outcome @returns {[string, string]} */
function summarize(outcome) {
  const { modules, problems } = outcome;
  const count = (/** @type {string} */ severity) => problems.filter((problem) => problem.severity === severity).length;
  const has = (/** @type {string} */ code) => problems.some((problem) => problem.code === code);
  if (!modules.length) return ['bad', `Not translated: ${counted(count('error'), 'error')}`];
  if (modules[0].wgsl === undefined) return ['quiet', 'No WGSL: an option stopped the translation early'];
  const approximations = approximationsOf(outcome);
  const doubts = [
    has('unwritten-input') && 'The stages do not match',
    approximations.length && `Approximate: ${approximations.join(', ')}`,
    has('beyond-defaults') && 'Needs more than every device has',
  ].filter(Boolean);
  if (doubts.length) return ['caution', doubts.join(' · ')];
  return problems.length ? ['caution', `Translated, with ${counted(count('warning'), 'warning')}`] : ['good', 'Exact translation'];
}

/** @param {string} id @param {string} tone @param {string} text */
function showLine(id, tone, text) {
  // A screen reader then waits for the result, and does not speak at every key.
  Object.assign(find(id), { className: tone, ariaBusy: String(tone === 'busy') });
  setText(find(id), text);
}

/** @param {string} text @param {'busy' | 'quiet'} tone */
export function showStatus(text, tone) {
  showLine('#status', tone, text);
  showLine('#verdict', '', '');
}

export function clearMessages() {
  // The button that was pressed is about to go.
  if (find('#messages').contains(document.activeElement)) find('#output-pane').focus();
  find('#messages').replaceChildren();
}

/** @param {Outcome} outcome @param {ProblemActions} actions */
export function showOutcome(outcome, actions) {
  clearMessages();
  find('#messages').append(...outcome.problems.map((problem) => problemEntry(problem, actions)),
    ...approximationsOf(outcome).map((name) => entry('caution', `approximation · ${name}`, `${built.approximations[name]}.`)));
  showLine('#status', ...summarize(outcome));
  if (outcome.modules[0]?.wgsl !== undefined) showLine('#verdict', 'busy', 'Asking this device…');
}

/** @param {Verdict} verdict */
export function showVerdict({ tone, text, details }) {
  // A pipeline is no cause for green while the translation has a doubt.
  showLine('#verdict', tone === 'good' && find('#status').className !== 'good' ? 'quiet' : tone, text);
  if (details) find('#messages').append(entry(tone === 'bad' ? 'bad' : 'caution', 'from this browser', details));
}
